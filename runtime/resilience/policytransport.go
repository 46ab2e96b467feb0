package resilience

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/reslint/reslint/runtime/internal/attempt"
	"github.com/reslint/reslint/runtime/internal/httptransport"
)

// policyTransport runs each request under a policy.
type policyTransport struct {
	// send is RoundTrip for a copy of the request with another context.
	send         func(context.Context, *http.Request) (*http.Response, error)
	selectPolicy func(*http.Request) *Policy
}

func (t *policyTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, policy := req.Context(), t.selectPolicy(req)
	if !attempt.NeedsPolicy(ctx, policy.systemState) {
		return t.send(ctx, req)
	}
	c := call{callOptions: callOptions{isReplayable(req), attempt.Request}, policy: policy, ctx: ctx}
	if enclosing := attempt.FromContext(ctx); enclosing != nil && enclosing.Kind == attempt.Streaming {
		c.kind = attempt.Streaming
	}
	defer c.endCall()
	c.beginCall()

	if resp := t.runAttempts(&c, req); resp != nil {
		resp.Request = req // its context outlives the attempt
		return resp, nil
	}
	if c.report.Attempts == 0 {
		httptransport.CloseBody(req)
	}
	if req.Response != nil {
		// The request that was redirected has been sent, so the error must not match ErrUnavailable.
		return nil, sanitizeError(c.report.Err)
	}
	return nil, c.report.Err
}

// runAttempts returns the response of the last attempt that ran, or nil if the call's error stands.
func (t *policyTransport) runAttempts(c *call, req *http.Request) *http.Response {
	var resp *http.Response
	for c.beginAttempt() {
		var isRetryable bool
		resp, isRetryable = t.sendAttempt(c, req)
		if !isRetryable {
			c.holdResponse(resp)
			return resp
		}
		// The breaker decides on a retry with this result, while the response is still unread.
		c.releaseBreakerPermit()
		delay, shouldRetry := c.planRetry()
		if !shouldRetry {
			c.holdResponse(resp)
			return resp
		}
		if resp != nil {
			bufferBody(resp) // for the caller, should the retry be rejected
		}
		c.finishAttempt()
		if !c.waitForRetry(delay) {
			break
		}
	}
	if c.report.Outcome == OutcomeCanceled {
		return nil
	}
	return resp
}

// sendAttempt sets the attempt's result. The response is nil if there is none.
func (t *policyTransport) sendAttempt(c *call, req *http.Request) (resp *http.Response, isRetryable bool) {
	if c.report.Attempts > 1 && hasBody(req) {
		req = new(*req)
		var err error
		if req.Body, err = req.GetBody(); err != nil {
			return nil, c.classifyAttempt(fmt.Errorf("replaying the request body: %w", err), Uncounted)
		}
	}
	resp, err := t.send(c.attempt.ctx, req)
	if err == nil && resp == nil {
		err = errors.New("a transport wrapper returned neither a response nor an error")
	}
	if err != nil {
		return nil, c.classifyAttempt(err, c.policy.classifyError(wrapAsClientError(err)))
	}
	if expired := c.attempt.ctx.EndOpening(); expired != nil {
		discardBody(resp)
		return nil, c.classifyAttempt(expired, Retryable)
	}
	if err := checkResultStatus(resp); err != nil {
		return resp, c.classifyAttempt(err, c.policy.classifyError(err))
	}
	// A short body becomes part of the attempt, so that it is retried if it breaks off and holds no
	// permit if it is left open. A response may wait for the rest of a request body that is a stream.
	if c.kind == attempt.Request && (!hasBody(req) || req.GetBody != nil) {
		if err := prefetchBody(resp); err != nil {
			return resp, c.classifyAttempt(err, c.policy.classifyError(err))
		}
	}
	c.setResponded(OutcomeSuccess, nil)
	return resp, false
}

// wrapAsClientError returns the error of a transport as http.Client would, so that both are classified alike.
func wrapAsClientError(err error) error {
	if record, ok := errors.AsType[tls.RecordHeaderError](err); ok && string(record.RecordHeader[:]) == "HTTP/" {
		err = http.ErrSchemeMismatch
	}
	return &url.Error{Op: "RoundTrip", Err: err}
}

// idempotencyHeaders are in canonical form. The last two are those of YooKassa and PayPal.
var idempotencyHeaders = []string{"Idempotency-Key", "X-Idempotency-Key", "Idempotence-Key", "Paypal-Request-Id"}

// isReplayable reports whether req may be sent again, and can be.
func isReplayable(req *http.Request) bool {
	if hasBody(req) && req.GetBody == nil {
		return false
	}
	switch req.Method {
	case "", http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodTrace, "QUERY", http.MethodPut, http.MethodDelete:
		return true
	}
	return slices.ContainsFunc(idempotencyHeaders, func(name string) bool { return req.Header.Get(name) != "" })
}

func hasBody(req *http.Request) bool { return req.Body != nil && req.Body != http.NoBody }
