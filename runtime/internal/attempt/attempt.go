// Package attempt is the context of one attempt under a policy. Through it, the
// HTTP transport and the gRPC interceptors learn which policy and limits apply
// to a request, and report the streams that they open.
package attempt

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/runtime/internal/timeout"
)

// Limits are the settings of a system that its transports apply. They are immutable.
type Limits struct {
	System        string
	Connect       time.Duration
	Read, Total   *timeout.Error
	MaxConcurrent int
	// Revision is zero for loaded settings, and grows with each Policy.Update in the process.
	Revision uint64
}

// Kind is how the timeouts of an attempt apply.
type Kind uint8

const (
	// Unary has the total timeout as the deadline of its context.
	Unary Kind = iota
	// Request is Unary for one HTTP request, whose transport may share the attempt's watchdog.
	Request
	// Streaming applies the total timeout only to the opening.
	Streaming
)

// Context is the context that an attempt's operation receives.
type Context struct {
	context.Context
	Owner  *Owner
	Limits *Limits
	Start  time.Time
	Kind   Kind

	isFinished atomic.Bool
	cancel     context.CancelFunc // of Unary
	// streams is nil in the many attempts that open none.
	streams atomic.Pointer[streamSet]
}

// Owner is the policy that admits attempts. System is what all policies of its group share.
type Owner struct{ Policy, System any }

// Begin starts the timeout of an attempt, which [Context.Cancel] releases.
func Begin(parent context.Context, kind Kind, owner *Owner, limits *Limits) *Context {
	start := time.Now()
	if kind == Unary {
		ctx, cancel := context.WithDeadlineCause(parent, start.Add(limits.Total.Limit), limits.Total)
		return &Context{Context: ctx, Owner: owner, Limits: limits, Start: start, cancel: cancel}
	}
	// An attempt of these kinds needs all three parts, so they share an allocation.
	parts := &struct {
		ctx      Context
		watchdog timeout.Watchdog
		streams  streamSet
	}{ctx: Context{Owner: owner, Limits: limits, Start: start, Kind: kind}}
	parts.watchdog.Start(parent, start, limits.Read, limits.Total)
	parts.ctx.Context, parts.streams.watchdog = parts.watchdog.Context, &parts.watchdog
	parts.ctx.streams.Store(&parts.streams)
	return &parts.ctx
}

type (
	contextKey struct{}
	bypassKey  struct{}
)

// Value implements context.Context.
func (c *Context) Value(key any) any {
	if key == (contextKey{}) {
		return c
	}
	return c.Context.Value(key)
}

// FromContext returns the innermost attempt that ctx derives from, or nil.
func FromContext(ctx context.Context) *Context {
	current, _ := ctx.Value(contextKey{}).(*Context)
	return current
}

// WithBypass returns a context whose requests no transport runs under a policy.
func WithBypass(ctx context.Context) context.Context {
	return context.WithValue(ctx, bypassKey{}, true)
}

// NeedsPolicy reports whether a transport must run a request with ctx under the policy
// of owner, a Policy or a System. It must not if an unfinished attempt of owner encloses the request.
func NeedsPolicy(ctx context.Context, owner any) bool {
	for current := FromContext(ctx); current != nil; current = FromContext(current.Context) {
		isOwned := current.Owner.Policy == owner || current.Owner.System == owner
		if isOwned && !current.isFinished.Load() {
			return false
		}
	}
	return ctx.Value(bypassKey{}) == nil
}

// Finish records that the attempt has released its permits.
func (c *Context) Finish() { c.isFinished.Store(true) }

// GetWatchdog returns the watchdog that cancels the context, or nil for Unary.
func (c *Context) GetWatchdog() *timeout.Watchdog {
	if c.Kind == Unary {
		return nil
	}
	return c.streams.Load().watchdog
}

// Cancel ends the context.
func (c *Context) Cancel() {
	if c.Kind == Unary {
		c.cancel()
	} else {
		c.GetWatchdog().Stop()
	}
}
