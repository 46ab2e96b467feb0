package resilience

import (
	"context"
	"errors"
	"time"

	"github.com/reslint/reslint/runtime/internal/attempt"
	"github.com/reslint/reslint/runtime/internal/timeout"
)

// attemptState is what one run of the operation holds. Each part is stored as it
// is acquired, so that finishAttempt releases the right ones after any exit.
type attemptState struct {
	breakerPermit     *generation
	result            attemptResult
	hasBulkheadPermit bool
	ctx               *attempt.Context
	// keepsContext means that a stream may still need ctx after the attempt has finished.
	keepsContext bool
}

var errAborted = errors.New("the operation panicked or ended its goroutine")

// beginAttempt acquires the permits of the breaker and the bulkhead, and starts the timeout.
func (c *call) beginAttempt() bool {
	if err := c.ctx.Err(); err != nil {
		c.setCanceled(err)
		return false
	}
	if !c.acquireBreakerPermit() || !c.acquireBulkheadPermit() {
		return false
	}
	c.attempt.ctx = attempt.Begin(c.ctx, c.kind, &c.policy.owner, c.settings.limits)
	c.report.Attempts++
	c.setResult(resultFailure, OutcomeFailure, errAborted) // stands unless the operation returns
	return true
}

func (c *call) acquireBreakerPermit() bool {
	p, a := c.policy, &c.attempt
	a.breakerPermit, a.result = p.breaker.acquirePermit(), resultIgnored
	p.breaker.notifyStateChanges()
	switch a.breakerPermit {
	case nil:
		c.setRejected(OutcomeOpen, p.errOpen)
		return false
	case observedRejection:
		p.runHooks(func(h *Hooks) {
			if h.RejectionObserved != nil {
				h.RejectionObserved(c.ctx)
			}
		})
	}
	return true
}

func (c *call) acquireBulkheadPermit() bool {
	p, a := c.policy, &c.attempt
	var waited bool
	if a.hasBulkheadPermit, waited = p.bulkhead.acquirePermit(c.ctx); a.hasBulkheadPermit && !waited {
		return true
	}
	switch err := c.ctx.Err(); {
	case err == context.DeadlineExceeded && c.report.Attempts == 0:
		c.setRejected(OutcomeFull, addReason(p.errFull, err))
	case err != nil:
		c.setCanceled(err)
	case !a.hasBulkheadPermit:
		c.setRejected(OutcomeFull, p.errFull)
	default:
		// The breaker may have opened during the wait.
		return p.breaker.isCurrent(a.breakerPermit) || c.acquireBreakerPermit()
	}
	return false
}

// releaseBreakerPermit records the attempt's result, which cannot change afterwards.
func (c *call) releaseBreakerPermit() {
	if a := &c.attempt; a.breakerPermit != nil {
		c.policy.breaker.recordResult(a.breakerPermit, a.result)
		a.breakerPermit = nil
	}
}

// finishAttempt releases all that the attempt holds. It is idempotent.
func (c *call) finishAttempt() {
	a := &c.attempt
	c.releaseBreakerPermit()
	var start time.Time
	if a.ctx != nil {
		start = a.ctx.Start
		a.ctx.Finish()
		if !a.keepsContext {
			a.ctx.Cancel()
		}
	}
	if a.hasBulkheadPermit {
		c.policy.bulkhead.releasePermit(start)
	}
	*a = attemptState{}
	c.policy.breaker.notifyStateChanges()
}

func (c *call) setResult(result attemptResult, outcome Outcome, err error) {
	c.attempt.result, c.report.Outcome, c.report.Err = result, outcome, err
}

// setResponded sets the result of an attempt to which the system responded, even late: the operation has happened.
func (c *call) setResponded(outcome Outcome, err error) {
	slowCall := c.settings.config.Breaker.SlowCall
	// A stream that the operation has consumed itself is long, not slow.
	isSlow := slowCall > 0 && time.Since(c.attempt.ctx.Start) > slowCall &&
		(c.kind != attempt.Streaming || c.attempt.ctx.GetStreams().EndedCount == 0)
	if isSlow {
		c.setResult(resultFailure, OutcomeSlow, err)
	} else {
		c.setResult(resultSuccess, outcome, err)
	}
}

func (c *call) setFailed(err error) {
	outcome := OutcomeFailure
	if errors.Is(err, ErrTimeout) {
		outcome = OutcomeTimeout
	}
	c.setResult(resultFailure, outcome, sanitizeError(err))
}

// classifyAttempt sets the result of an attempt that returned err, whose class is given, and reports whether a retry may help.
func (c *call) classifyAttempt(err error, class Class) (isRetryable bool) {
	switch {
	case class == Answer && c.attempt.ctx.Err() != context.Canceled:
		c.setResponded(OutcomeDeclined, sanitizeError(err))
	case c.classifyInterruption(err):
		return c.report.Outcome == OutcomeTimeout && c.attempt.result == resultFailure && c.ctx.Err() == nil
	case class == Uncounted:
		c.setResult(resultIgnored, OutcomeCanceled, sanitizeError(err))
	default:
		c.setFailed(err)
	}
	return class == Retryable
}

// classifyInterruption sets the result of an attempt that failed with err after
// its context ended, and reports whether that was so.
func (c *call) classifyInterruption(err error) bool {
	ctx, limits := c.attempt.ctx, c.settings.limits
	contextErr := ctx.Err()
	deadline, hasDeadline := ctx.Deadline()
	// Dialers and gRPC watch the deadline themselves, and may be ahead of the context's timer.
	isExpired := hasDeadline && !time.Now().Before(deadline)
	allowedDuration := deadline.Sub(ctx.Start)
	expired := ctx.GetWatchdog().GetTimeout()
	if c.kind == attempt.Unary && isExpired && contextErr != context.Canceled && allowedDuration >= limits.Total.Limit {
		expired = limits.Total
	}
	switch {
	case expired != nil:
		c.setFailed(addReason(expired, err))
		if expired == limits.Total && ctx.IsProgressing() {
			c.attempt.result = resultIgnored // the response is too long for the timeout; the system is healthy
		}
	case contextErr == nil && !isExpired:
		return false
	case contextErr == context.Canceled || !isExpired:
		c.setResult(resultIgnored, OutcomeCanceled, sanitizeError(addReason(contextErr, err)))
	case allowedDuration < timeout.MinAttemptDuration, ctx.IsProgressing(), ctx.HasOpened():
		c.setResult(resultIgnored, OutcomeCanceled, sanitizeError(addReason(context.DeadlineExceeded, err)))
	default:
		c.setResult(resultFailure, OutcomeFailure, sanitizeError(addReason(context.DeadlineExceeded, err)))
	}
	return true
}
