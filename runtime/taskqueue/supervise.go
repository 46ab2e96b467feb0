package taskqueue

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/reslint/reslint/runtime/internal/redact"
)

const (
	// cancelGracePeriod is how long a callback has to return once its context has ended.
	cancelGracePeriod = 3 * time.Second

	// abandonedMessage is stored with the attempt, and identifies ReasonAbandoned in SQL.
	abandonedMessage = "abandoned: still running after its context ended"
)

var errAbandoned = errors.New(abandonedMessage)

// runSupervised runs the user's callback on a goroutine of its own, so that the
// caller continues whatever callback does. A panic or runtime.Goexit becomes an
// error. If callback outlasts ctx by cancelGracePeriod, the result is
// errAbandoned, and onLateSuccess (if not nil) runs should callback still return nil.
func runSupervised(ctx context.Context, callback func() error, onLateSuccess func()) error {
	results, abandoned := make(chan error), make(chan struct{})
	go func() {
		var err error
		hasReturned := false
		defer func() {
			if !hasReturned {
				err = describeAbort(recover())
			}
			select {
			case results <- err:
			case <-abandoned:
				if err == nil && onLateSuccess != nil {
					onLateSuccess()
				}
			}
		}()
		err = callback()
		hasReturned = true
	}()

	select {
	case err := <-results:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-results:
		return err
	case <-time.After(cancelGracePeriod):
		close(abandoned)
		return errAbandoned
	}
}

// describeAbort converts the result of recover, which is nil after runtime.Goexit.
func describeAbort(panicValue any) error {
	if panicValue == nil {
		return fmt.Errorf("runtime.Goexit was called\n%s", debug.Stack())
	}
	if err, ok := panicValue.(error); ok {
		panicValue = redactedError{err}
	}
	return fmt.Errorf("panic: %v\n%s", panicValue, debug.Stack())
}

// redactedError redacts inside fmt, which recovers if the Error method of a typed nil panics.
type redactedError struct{ cause error }

func (e redactedError) Error() string { return redact.Text(e.cause) }
