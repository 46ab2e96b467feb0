package output

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/internal/terminal"
)

const (
	// progressDelay suppresses the progress line in short runs.
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// Progress shows the progress of a long run on one terminal line, and writes nothing to a pipe or file. Its
// methods may be called from any goroutine.
type Progress struct {
	done, total atomic.Int64
	stop        func()
}

// StartProgress shows "loading packages" on w until Add is called, and then the package count.
func StartProgress(w io.Writer) *Progress { return startProgress(w, terminal.DetectStyle(w)) }

func startProgress(w io.Writer, style terminal.Style) *Progress {
	p := &Progress{stop: func() {}}
	if style.Interactive {
		quit := make(chan struct{})
		var drawing sync.WaitGroup
		drawing.Go(func() { p.draw(w, quit) })
		p.stop = sync.OnceFunc(func() {
			close(quit)
			drawing.Wait()
		})
	}
	return p
}

// Add increases the total package count by n.
func (p *Progress) Add(n int) { p.total.Add(int64(n)) }

// Step counts one package as done.
func (p *Progress) Step() { p.done.Add(1) }

// Stop erases the line. Call it before writing other output. It is idempotent.
func (p *Progress) Stop() { p.stop() }

func (p *Progress) draw(w io.Writer, quit <-chan struct{}) {
	start := time.Now()
	select {
	case <-quit:
		return
	case <-time.After(progressDelay):
	}
	for {
		stage := "loading packages"
		if total := p.total.Load(); total > 0 {
			stage = fmt.Sprintf("analyzed %d of %d packages", p.done.Load(), total)
		}
		_, _ = fmt.Fprintf(w, "%sreslint: %s (%s)", clearLine, stage, time.Since(start).Truncate(time.Second))
		select {
		case <-quit:
			_, _ = io.WriteString(w, clearLine)
			return
		case <-time.After(progressInterval):
		}
	}
}
