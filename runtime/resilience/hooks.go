package resilience

import (
	"context"
	"runtime/debug"
	"time"
)

// Outcome is how a call ended.
type Outcome string

// The outcomes of a call. One that made several attempts has the outcome of the last.
const (
	OutcomeSuccess  Outcome = "success"
	OutcomeSlow     Outcome = "slow"     // a success that counts as a failure
	OutcomeDeclined Outcome = "declined" // a client error: a 4xx, Permanent
	OutcomeFailure  Outcome = "failure"
	OutcomeTimeout  Outcome = "timeout"
	OutcomeCanceled Outcome = "canceled" // ignored: the caller's context ended, or the error is Uncounted
	OutcomeOpen     Outcome = "open"     // rejected by the breaker
	OutcomeFull     Outcome = "full"     // rejected by the bulkhead
)

// CallReport describes a call that has ended.
type CallReport struct {
	Outcome Outcome
	// Err is the error of the call, or of reading the response that it returned.
	Err error
	// Attempts is how many times the operation ran.
	Attempts int
	// Duration includes waits and the reading of a returned response.
	Duration time.Duration
	// State is that of the circuit breaker when the call started.
	State State
}

// Hooks receive the events of a policy. Any may be nil. They run with no lock held,
// mostly on the goroutines of callers, so they should be quick. A panic in one
// is logged and does not reach the caller.
type Hooks struct {
	// CallStarted returns ctx or a child of it, for the operation and the other hooks.
	CallStarted func(ctx context.Context) context.Context
	// Retrying precedes the wait before an attempt is repeated.
	Retrying func(ctx context.Context, cause error, wait time.Duration)
	// Refused reports OutcomeOpen or OutcomeFull for an attempt, first or repeated.
	Refused func(ctx context.Context, reason Outcome)
	// CallEnded runs once for each call; for one that returned a response or a
	// stream, when that releases its permit.
	CallEnded func(ctx context.Context, report CallReport)
	// StateChanged gets the breaker's transitions one at a time, in order.
	// In a [Group], those of different keys may arrive concurrently.
	StateChanged func(StateChange)
	// RejectionObserved reports an attempt that only [ModeObserve] kept the breaker from rejecting.
	RejectionObserved func(ctx context.Context)
	// RetryBudgetExhausted reports a retry that the retry budget prevented.
	RetryBudgetExhausted func(ctx context.Context)
	// SettingsUpdated reports that [Policy.Update] or [WatchFile] applied new
	// settings, or with an error, that it kept the previous ones. The first valid
	// update after an invalid one is reported even if it changes nothing.
	SettingsUpdated func(err error)
	// KeyEvicted reports that a full [Group] dropped a policy.
	KeyEvicted func()
}

// WithHooks adds hooks to the policy.
func WithHooks(hooks Hooks) Option {
	return WithObserver(func(*Policy) (Hooks, error) { return hooks, nil })
}

// WithObserver is [WithHooks] for hooks that need their policy. [New] calls
// observe once, and fails with its error.
//
// [NewGroup] also calls it once, with a policy that stands for all keys:
// [Policy.Bulkhead] and [Policy.CountBreakers] are sums over the keys, and
// [Policy.State] is [Closed] unless [ModeOpen] is set.
func WithObserver(observe func(*Policy) (Hooks, error)) Option {
	return func(o *options) { o.observers = append(o.observers, observe) }
}

func (s *systemState) runHooks(run func(*Hooks)) {
	for index := range s.hooks {
		s.runHook(&s.hooks[index], run)
	}
}

// runHook keeps a panic in a hook from costing the caller the result of a finished operation.
func (s *systemState) runHook(hooks *Hooks, run func(*Hooks)) {
	defer func() {
		if value := recover(); value != nil {
			s.getLogger().Error("resilience hook panicked", "system", s.root.System(), "panic", value, "stack", string(debug.Stack()))
		}
	}()
	run(hooks)
}

func (p *Policy) reportStateChange(change StateChange) {
	change.Key = p.key
	attributes := []any{
		"system", change.System,
		"previous_state", change.From.String(),
		"new_state", change.To.String(),
		"failure_rate", change.FailureRate,
	}
	if change.Key != "" {
		attributes = append(attributes, "key", change.Key)
	}
	if mode := p.Config().Breaker.Mode; mode != ModeAuto {
		attributes = append(attributes, "mode", mode.String())
	}
	p.getLogger().Warn("circuit breaker state changed", attributes...)
	p.runHooks(func(h *Hooks) {
		if h.StateChanged != nil {
			h.StateChanged(change)
		}
	})
}
