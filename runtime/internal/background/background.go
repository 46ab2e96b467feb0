// Package background marks the context of background work, such as a task's
// handler. A bulkhead gives its calls a lower priority, and the policy records
// their rejections, which adapters and SDKs often leave out of their errors.
package background

import (
	"context"
	"sync/atomic"
)

// Work is one run of background work.
type Work struct{ lastRejection atomic.Pointer[error] }

type contextKey struct{}

// WithWork returns a context that is marked with a new Work.
func WithWork(ctx context.Context) (context.Context, *Work) {
	work := new(Work)
	return context.WithValue(ctx, contextKey{}, work), work
}

// FromContext returns the Work that marks ctx, or nil.
func FromContext(ctx context.Context) *Work {
	work, _ := ctx.Value(contextKey{}).(*Work)
	return work
}

// RecordCall records that a call has ended. rejection is its error if a policy rejected it, or else nil.
func (w *Work) RecordCall(rejection error) { w.lastRejection.Store(new(rejection)) }

// LastRejection returns the error of the last call that ended if a policy rejected that call, or else nil.
func (w *Work) LastRejection() error {
	if rejection := w.lastRejection.Load(); rejection != nil {
		return *rejection
	}
	return nil
}
