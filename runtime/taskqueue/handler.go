package taskqueue

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/reslint/reslint/runtime/resilience"
)

// HandlerOption changes how the tasks of one kind are run.
type HandlerOption func(*handlerOptions) error

type handlerOptions struct {
	workerCount   int // 0 shares the queue's workers
	removedFields []string
}

// WithWorkers limits the kind to workerCount handlers at once in each replica.
// These workers are the kind's own, in addition to the WORKERS that the other
// kinds share, so a backlog on either side takes no worker from the other.
func WithWorkers(workerCount int) HandlerOption {
	return func(o *handlerOptions) error {
		if workerCount < 1 || workerCount > river.QueueNumWorkersMax {
			return fmt.Errorf("WithWorkers: workerCount is %d, must be 1 to %d", workerCount, river.QueueNumWorkersMax)
		}
		o.workerCount = workerCount
		return nil
	}
}

// IgnoreRemovedFields lets the handler run tasks whose stored arguments still
// have JSON members that the type no longer has. Any other unknown member
// remains an error, so a later rename is still detected.
//
// A nested member is written "address.line3". A path applies to every element
// of an array, and * matches every key of a map: "prices.*.discount".
func IgnoreRemovedFields(path string, morePaths ...string) HandlerOption {
	return func(o *handlerOptions) error {
		o.removedFields = slices.Concat(o.removedFields, []string{path}, morePaths)
		return nil
	}
}

// Handle registers handler for the tasks of kind. Call it before [Queue.Run].
// The result of handler decides the task's next state:
//
//   - nil completes it;
//   - a resilience.Permanent error fails it at once;
//   - a rejection by a breaker or bulkhead postpones it without using an attempt, up to a limit;
//   - [NotReady] runs it again later, until a deadline;
//   - any other error, a panic or runtime.Goexit uses an attempt.
//
// These are recognized through wrapping, and a rejection of the handler's last
// call even if its error was replaced. Calls made with the handler's context have
// the priority of [resilience.WithBackgroundPriority].
//
// A task whose arguments do not decode
// exactly as T never reaches handler: it waits for a replica that can decode it.
func Handle[T any](q *Queue, kind Kind[T], handler func(context.Context, Task[T]) error, options ...HandlerOption) error {
	if err := kind.validate(); err != nil {
		return err
	}
	var applied handlerOptions
	for _, option := range options {
		if err := option(&applied); err != nil {
			return fmt.Errorf("taskqueue: the handler of %s: %w", kind, err)
		}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case handler == nil:
		return fmt.Errorf("taskqueue: the handler of %s is nil", kind)
	case q.started:
		return fmt.Errorf("taskqueue: the handler of %s comes too late; call Handle before Run", kind)
	case q.workers[string(kind)] != nil:
		return fmt.Errorf("taskqueue: %s already has a handler", kind)
	}
	q.workers[string(kind)] = &worker{
		queue:       q,
		workerCount: applied.workerCount,
		runCounters: q.declareKindMetrics(string(kind)),
		handleRow: func(ctx context.Context, row *rivertype.JobRow, enqueuedAt time.Time) error {
			task, err := decodeTask[T](row, enqueuedAt, applied.removedFields)
			if err != nil {
				return &undecodableError{err}
			}
			return handler(ctx, task)
		},
	}
	return nil
}

// undecodableError marks a task that this replica cannot decode. A replica of another release may.
type undecodableError struct{ error }

// NotReady is a handler's result when what it polls for has not happened yet.
// The task runs again after delay without using an attempt, and for a last
// time at deadline. NotReady after deadline fails it. Derive deadline from
// [Task.EnqueuedAt], so that it is the same in each run and [Queue.Retry] restarts it.
//
// An operation may return it under a policy: the breaker counts it as a
// success, like a [resilience.Permanent] error.
func NotReady(delay time.Duration, deadline time.Time) error {
	return resilience.Permanent(&notReadyError{delay, deadline})
}

type notReadyError struct {
	delay    time.Duration
	deadline time.Time
}

func (e *notReadyError) Error() string {
	return "not ready; the deadline is " + e.deadline.UTC().Format(time.RFC3339)
}
