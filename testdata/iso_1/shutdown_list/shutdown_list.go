package appendcloser

import (
	"context"
	"io"

	"example.com/fixtures/iso_1/shutdown_list/poll"
)

var Closers []io.Closer

type Daemon interface {
	Run(context.Context) error
	io.Closer
}

// RunWorkers returns the poller and also lists it for shutdown.
func RunWorkers(ctx context.Context, url string) (Daemon, error) {
	p := poll.New(url)
	Closers = append(Closers, p)
	err := p.Run(ctx)
	return p, err
}
