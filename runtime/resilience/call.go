package resilience

import (
	"context"
	"net/http"
	"time"

	"github.com/reslint/reslint/runtime/internal/attempt"
	"github.com/reslint/reslint/runtime/internal/background"
)

// Call runs fn once under the policy, on the caller's goroutine. The timeout
// acts through the context that fn receives.
//
// If fn returns an *http.Response, or a result with a method StatusCode() int,
// the statuses 5xx, 408 and 429 become a [*StatusError]. A returned response,
// reader or stream stays usable, and holds its bulkhead permit, until it ends or
// the total timeout expires. For one that lasts longer, use [Stream].
func Call[T any](ctx context.Context, p *Policy, fn func(context.Context) (T, error)) (T, error) {
	return runCall(ctx, p, callOptions{}, fn)
}

// CallIdempotent is [Call] for an operation that is safe to repeat: it retries
// transient failures, and returns the error of the last attempt that ran.
func CallIdempotent[T any](ctx context.Context, p *Policy, fn func(context.Context) (T, error)) (T, error) {
	return runCall(ctx, p, callOptions{isIdempotent: true}, fn)
}

// Do is [Call] for an operation with no result.
func Do(ctx context.Context, p *Policy, fn func(context.Context) error) error {
	return runCallWithoutResult(ctx, p, callOptions{}, fn)
}

// DoIdempotent is [CallIdempotent] for an operation with no result.
func DoIdempotent(ctx context.Context, p *Policy, fn func(context.Context) error) error {
	return runCallWithoutResult(ctx, p, callOptions{isIdempotent: true}, fn)
}

// Stream is [Call] for a long response body or stream. The total timeout limits
// only the opening. After that the read timeout limits each wait for data, and
// the stream holds its bulkhead permit until EOF, an error, Close or the end of ctx.
//
// Stream observes the reads and the end of an *http.Response, an io.ReadCloser
// and a struct with an io.ReadCloser field, and of any result that reads from a
// client of [NewHTTPClient] or from a connection with resiliencegrpc.DialOptions.
// Of other gRPC streams it observes only the end. Any other stream holds its
// permit for the total timeout, and is then left running.
func Stream[T any](ctx context.Context, p *Policy, open func(context.Context) (T, error)) (T, error) {
	return runCall(ctx, p, callOptions{kind: attempt.Streaming}, open)
}

type callOptions struct {
	isIdempotent bool
	kind         attempt.Kind
}

// call is one use of a policy, with its current attempt. It stays on the stack
// unless a returned stream takes ownership of it.
type call struct {
	callOptions
	policy   *Policy
	settings *activeSettings
	ctx      context.Context
	start    time.Time // set only for hooks
	report   CallReport
	attempt  attemptState
	// isTransferred means that a returned stream holds a copy of the call, and will end it.
	isTransferred bool
}

func runCallWithoutResult(ctx context.Context, p *Policy, opts callOptions, fn func(context.Context) error) error {
	_, err := runCall(ctx, p, opts, func(ctx context.Context) (struct{}, error) { return struct{}{}, fn(ctx) })
	return err
}

func runCall[T any](ctx context.Context, p *Policy, opts callOptions, fn func(context.Context) (T, error)) (T, error) {
	var result, zero T
	c := call{callOptions: opts, policy: p, ctx: ctx}
	// No recover: a panic continues with its stack, and Goexit is covered as well.
	defer c.endCall()
	c.beginCall()

	for c.beginAttempt() {
		var err error
		result, err = fn(c.attempt.ctx)
		dynamic := boxResult(result)
		if err == nil && dynamic == nil && c.kind == attempt.Unary {
			c.setResponded(OutcomeSuccess, nil)
			return result, nil
		}
		if err == nil {
			if err = c.checkResult(dynamic); err == nil {
				c.setResponded(OutcomeSuccess, nil)
				return holdResult(&c, result, dynamic), nil
			}
			result = zero
		}
		isRetryable := c.classifyAttempt(err, p.classifyError(err))
		if resp, _ := dynamic.(*http.Response); resp != nil {
			discardBody(resp)
			result = zero
		}
		c.finishAttempt()
		if !isRetryable {
			break
		}
		if delay, shouldRetry := c.planRetry(); !shouldRetry || !c.waitForRetry(delay) {
			break
		}
	}
	return result, c.report.Err
}

// checkResult returns the error of an operation that returned result and no error, or nil.
func (c *call) checkResult(result any) error {
	if expired := c.attempt.ctx.EndOpening(); expired != nil {
		closeResult(result)
		return expired
	}
	return checkResultStatus(result)
}

func (c *call) beginCall() {
	p := c.policy
	c.settings = p.settings.Load()
	if c.settings.config.Retry.BudgetPercent > 0 {
		p.budget.recordCall()
	}
	if len(p.hooks) == 0 {
		return
	}
	c.start, c.report.State = time.Now(), p.State()
	p.runHooks(func(h *Hooks) {
		if h.CallStarted != nil {
			c.ctx = h.CallStarted(c.ctx)
		}
	})
}

func (c *call) endCall() {
	if c.isTransferred {
		return
	}
	c.finishAttempt()
	if work := background.FromContext(c.ctx); work != nil {
		work.RecordCall(c.getRejection())
	}
	if len(c.policy.hooks) == 0 {
		return
	}
	c.report.Duration = time.Since(c.start)
	c.policy.runHooks(func(h *Hooks) {
		if h.CallEnded != nil {
			h.CallEnded(c.ctx, c.report)
		}
	})
}

// setRejected makes a rejection the call's result, unless an attempt has run:
// then that attempt's error stands, since something may have been sent.
func (c *call) setRejected(reason Outcome, err error) {
	if c.report.Attempts == 0 {
		c.report.Outcome, c.report.Err = reason, err
	}
	c.policy.runHooks(func(h *Hooks) {
		if h.Refused != nil {
			h.Refused(c.ctx, reason)
		}
	})
}

// getRejection returns the call's error if the call was rejected, or else nil.
func (c *call) getRejection() error {
	if c.report.Outcome == OutcomeOpen || c.report.Outcome == OutcomeFull {
		return c.report.Err
	}
	return nil
}

// setCanceled makes err, the error of a context that ended between attempts, the call's result.
func (c *call) setCanceled(err error) {
	if c.report.Attempts > 0 {
		err = addReason(err, c.report.Err)
	}
	c.report.Outcome, c.report.Err = OutcomeCanceled, err
}
