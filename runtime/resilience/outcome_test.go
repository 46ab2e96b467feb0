package resilience_test

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// An effect is a row of the outcome table: what the breaker counts, and whether there is a retry.
type effect struct {
	counted string
	retried bool
}

var (
	success    = effect{"success", false}
	retried    = effect{"failure", true}
	failure    = effect{"failure", false}
	notCounted = effect{"nothing", false}
)

// measureEffect finds out by watching: scenario is to make one idempotent call with
// operation that calls ran.
func measureEffect(t *testing.T, scenario func(p *resilience.Policy, ran func()), opts ...resilience.Option) (actual effect) {
	synctest.Test(t, func(t *testing.T) {
		runs := 0
		scenario(newPolicy(t, "", opts...), func() { runs++ })
		actual.retried = runs > 1

		// As the only probe, a success closes the breaker and a failure opens it.
		p := newPolicy(t, opensOnFirstFailure+"CB__HALF_OPEN_ATTEMPTS=1", opts...)
		enterHalfOpen(t, p)
		scenario(p, func() {})
		actual.counted = map[resilience.State]string{resilience.Closed: "success", resilience.Open: "failure", resilience.HalfOpen: "nothing"}[p.State()]
		if actual.counted == "nothing" {
			assert.NoError(t, resilience.Do(t.Context(), p, returnError(nil)), "the probe was lost")
		}
		assert.Zero(t, p.Bulkhead().InUse)
	})
	return actual
}

func enterHalfOpen(t *testing.T, p *resilience.Policy) {
	t.Helper()
	require.ErrorIs(t, resilience.Do(t.Context(), p, returnError(errGeneric)), errGeneric)
	time.Sleep(31 * time.Second)
}

func measureErrorEffect(t *testing.T, err error, opts ...resilience.Option) effect {
	return measureEffect(t, func(p *resilience.Policy, ran func()) {
		actual := resilience.DoIdempotent(context.Background(), p, func(context.Context) error { ran(); return err })
		assert.ErrorIs(t, actual, err)
	}, opts...)
}

func newRequestError(cause error) error {
	return &url.Error{Op: "Get", URL: "https://sber.test/", Err: cause}
}

func TestOutcomeOfErrors(t *testing.T) {
	reset := &net.OpError{Op: "read", Err: syscall.ECONNRESET}
	for name, testCase := range map[string]struct {
		err      error
		expected effect
	}{
		"none":                         {nil, success},
		"permanent":                    {resilience.Permanent(errGeneric), success},
		"permanent network error":      {resilience.Permanent(reset), success},
		"permanent transient":          {fmt.Errorf("x: %w", resilience.Permanent(errTransient)), success},
		"transient":                    {fmt.Errorf("x: %w", errTransient), retried},
		"transient 409":                {resilience.Transient(&resilience.StatusError{Code: 409}), retried},
		"reset":                        {fmt.Errorf("x: %w", reset), retried},
		"DNS":                          {&net.DNSError{Err: "no such host"}, retried},
		"connection closed":            {newRequestError(io.EOF), retried},
		"timeout":                      {resilience.ErrTimeout, retried},
		"openapi-generator 404":        {genericOpenAPIError("404 Not Found no such card"), success},
		"openapi-generator 503":        {genericOpenAPIError("503 Service Unavailable"), retried},
		"openapi-generator decoding":   {genericOpenAPIError("undefined response type"), failure},
		"holding a 401 response":       {newRequestError(&tokenError{newResponse(401, nil)}), success},
		"holding a 503 response":       {&tokenError{newResponse(503, nil)}, retried},
		"holding no response":          {&tokenError{}, failure},
		"not implemented":              {&resilience.StatusError{Code: 501}, success},
		"malformed URL":                {&url.Error{Op: "parse", Err: errGeneric}, notCounted},
		"other":                        {errGeneric, failure},
		"file":                         {&fs.PathError{Op: "open", Err: syscall.ENOENT}, failure},
		"truncated body":               {io.ErrUnexpectedEOF, retried},
		"certificate":                  {newRequestError(&tls.CertificateVerificationError{Err: errGeneric}), failure},
		"operation's own cancellation": {newRequestError(context.Canceled), failure},
		"operation's own deadline":     {context.DeadlineExceeded, failure},
	} {
		assert.Equal(t, testCase.expected, measureErrorEffect(t, testCase.err), name)
	}
}

// generated has the shape of an oapi-codegen response.
type generated struct {
	Body         []byte
	HTTPResponse *http.Response
}

func (g generated) StatusCode() int { return g.HTTPResponse.StatusCode }

type apiError struct{ StatusCode int }

func (apiError) Error() string { return "card 4111 is blocked" }

// genericOpenAPIError has the shape of openapi-generator's error.
type genericOpenAPIError string

func (e genericOpenAPIError) Error() string { return string(e) }
func (genericOpenAPIError) Body() []byte    { return nil }
func (genericOpenAPIError) Model() any      { return nil }

// tokenError has the shape of the errors of x/oauth2 and go-github.
type tokenError struct{ Response *http.Response }

func (*tokenError) Error() string { return "cannot fetchBody token: client secret 4111 is wrong" }

func TestOutcomeOfStatuses(t *testing.T) {
	for code, expected := range map[int]effect{
		200: success, 304: success, 400: success, 404: success, 499: success,
		408: retried, 429: retried, 500: retried, 502: retried, 503: retried,
	} {
		check := func(returned bool, err error) {
			assert.Equal(t, expected == success, returned, code)
			if expected == success {
				assert.NoError(t, err)
			} else if status, ok := errors.AsType[*resilience.StatusError](err); assert.True(t, ok, code) {
				assert.Equal(t, code, status.Code)
			}
		}
		assert.Equal(t, expected, measureEffect(t, func(p *resilience.Policy, ran func()) {
			resp, err := resilience.CallIdempotent(context.Background(), p, func(context.Context) (*http.Response, error) {
				ran()
				return newResponse(code, strings.NewReader("body")), nil
			})
			check(resp != nil, err)
			if resp != nil {
				assert.NoError(t, resp.Body.Close())
			}
		}), "response %d", code)
		assert.Equal(t, expected, measureEffect(t, func(p *resilience.Policy, ran func()) {
			resp, err := resilience.CallIdempotent(context.Background(), p, func(context.Context) (*generated, error) {
				ran()
				return &generated{HTTPResponse: newResponse(code, nil)}, nil
			})
			check(resp != nil, err)
		}), "generated response %d", code)

		err := resilience.CheckStatus(newResponse(code, nil))
		assert.Equal(t, code >= 400, err != nil, code)
		assert.Equal(t, expected, measureErrorEffect(t, err), "CheckStatus %d", code)
		if code >= 400 {
			assert.Equal(t, expected, measureErrorEffect(t, fmt.Errorf("x: %w", apiError{code})), "error with %d", code)
		}
	}
}

func TestNilResultsAreSuccesses(t *testing.T) {
	p := newPolicy(t, "")
	_, err := resilience.Call(t.Context(), p, func(context.Context) (*generated, error) { return nil, nil })
	assert.NoError(t, err)
	_, err = resilience.Call(t.Context(), p, returnResponse(nil))
	assert.NoError(t, err)
	assert.NoError(t, resilience.Transient(nil))
	assert.NoError(t, resilience.Permanent(nil))
	assert.Error(t, resilience.CheckStatus(nil))
}

func TestIsPermanentSeesThroughACall(t *testing.T) {
	err := resilience.Do(t.Context(), newPolicy(t, ""), returnError(resilience.Permanent(apiError{402})))
	assert.True(t, resilience.IsPermanent(fmt.Errorf("charging: %w", err)))
	assert.False(t, resilience.IsPermanent(resilience.Transient(err)))
	assert.False(t, resilience.IsPermanent(errGeneric))
}

func TestOutcomeOfContexts(t *testing.T) {
	cancelAfter := func(d time.Duration) (context.Context, context.CancelFunc) {
		ctx, cancel := context.WithCancelCause(context.Background())
		// The cause is a rejection, as when a sibling in an errgroup was rejected.
		time.AfterFunc(d, func() { cancel(resilience.ErrOpen) })
		return ctx, func() { cancel(nil) }
	}
	deadlineAfter := func(d time.Duration) (context.Context, context.CancelFunc) {
		return context.WithTimeout(context.Background(), d)
	}
	for name, testCase := range map[string]struct {
		context     func(time.Duration) (context.Context, context.CancelFunc)
		after       time.Duration
		expected    effect
		expectedErr error
	}{
		"total timeout":      {deadlineAfter, time.Hour, retried, resilience.ErrTimeout},
		"deadline at 250 ms": {deadlineAfter, 250 * time.Millisecond, failure, context.DeadlineExceeded},
		"deadline at 249 ms": {deadlineAfter, 249 * time.Millisecond, notCounted, context.DeadlineExceeded},
		"already done":       {deadlineAfter, 0, notCounted, context.DeadlineExceeded},
		"cancelled":          {cancelAfter, 7 * time.Second, notCounted, context.Canceled},
	} {
		for _, report := range []func(context.Context) error{context.Context.Err, context.Cause, returnError(errTransient)} {
			assert.Equal(t, testCase.expected, measureEffect(t, func(p *resilience.Policy, ran func()) {
				ctx, cancel := testCase.context(testCase.after)
				defer cancel()
				err := resilience.DoIdempotent(ctx, p, func(ctx context.Context) error {
					assert.NotZero(t, testCase.after, "operation ran on a context that was done")
					ran()
					<-ctx.Done()
					return report(ctx)
				})
				assert.ErrorIs(t, err, testCase.expectedErr, name)
				assert.Equal(t, testCase.expectedErr == resilience.ErrTimeout, errors.Is(err, resilience.ErrTimeout), name)
				assert.NotErrorIs(t, err, resilience.ErrUnavailable, name)
			}), name)
		}
	}
}

func TestPanicAndGoexitAreFailuresAndGoOn(t *testing.T) {
	for expected, exit := range map[any]func(){errGeneric: func() { panic(errGeneric) }, nil: runtime.Goexit} {
		assert.Equal(t, failure, measureEffect(t, func(p *resilience.Policy, ran func()) {
			assert.Equal(t, expected, runInGoroutine(func() {
				_ = resilience.DoIdempotent(context.Background(), p, func(context.Context) error { ran(); exit(); return nil })
				t.Error("the call returned")
			}))
		}))
	}
}

func TestClassifierClassifiesOnlyUnknownErrors(t *testing.T) {
	for class, expected := range map[resilience.Class]effect{
		resilience.Answer: success, resilience.Retryable: retried, resilience.Failure: failure, resilience.Uncounted: notCounted,
	} {
		classifier := resilience.WithClassifier(func(err error) resilience.Class {
			if err == errGeneric {
				return resilience.Failure
			}
			return class
		})
		assert.Equal(t, expected, measureErrorEffect(t, errors.New("mine"), classifier))
		assert.Equal(t, retried, measureErrorEffect(t, newRequestError(io.EOF), classifier))
	}
}

func TestLateSuccessIsReturned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		actual, err := resilience.CallIdempotent(t.Context(), newPolicy(t, ""), func(ctx context.Context) (string, error) {
			deadline, _ := ctx.Deadline()
			assert.Equal(t, 8*time.Second, deadline.Sub(start))
			time.Sleep(time.Minute)
			return "charged", nil
		})
		assert.NoError(t, err)
		assert.Equal(t, "charged", actual)
		assert.Equal(t, time.Minute, time.Since(start))
	})
}

func TestNestedRejectionIsNotTheOuterCallsRejection(t *testing.T) {
	inner, outer := newPolicy(t, opensOnFirstFailure), newPolicy(t, opensOnFirstFailure)
	_ = resilience.Do(t.Context(), inner, returnError(errGeneric))
	err := resilience.Do(t.Context(), outer, func(ctx context.Context) error {
		return errors.Join(&fs.PathError{Err: errGeneric}, resilience.Do(ctx, inner, returnError(nil)))
	})
	assert.NotErrorIs(t, err, resilience.ErrUnavailable)
	assert.NotErrorIs(t, err, resilience.ErrOpen)
	assert.ErrorContains(t, err, "circuit breaker is open")
	assert.ErrorIs(t, err, errGeneric)
	assert.ErrorAs(t, err, new(*fs.PathError))
	assert.Equal(t, resilience.Closed, outer.State())
}

func TestErrorTextsKeepNoSecrets(t *testing.T) {
	request := func(op, address string) error { return &url.Error{Op: op, URL: address, Err: io.EOF} }
	_, malformed := http.NewRequest(http.MethodGet, "https://bob:se/cret@sber.test/", nil)
	for expected, cause := range map[string]error{
		`Get "https://sber.test/...": EOF`:     request("Get", "https://bob:***@sber.test/pay?key=a b\"c#d"),
		`Get "sber.test/...": EOF`:             request("Get", "sber.test/pay?key=secret"),
		`paying: Post "https://...": EOF`:      fmt.Errorf("paying: %v", request("Post", "https://sber.test/a@b?key=secret")),
		`dial amqp://sber.test:5672/...: boom`: errors.New("dial amqp://bob:p@ss@sber.test:5672/v?key=secret: boom"),
		`paying: malformed URL`:                fmt.Errorf("paying: %w", malformed),
		`paying: status 402 Payment Required`:  fmt.Errorf("paying: %w", apiError{402}),

		`dial nats://...: boom`:                          errors.New("dial nats://bob:secret@a:4222,nats://bob:secret@b:4222: boom"),
		`GET /...: EOF`:                                  errors.New("GET /pay?key=secret&id=1: EOF"),
		`open "/srv/why?#1": is it there?`:               errors.New(`open "/srv/why?#1": is it there?`),
		"status 402 Payment Required\nstatus 410 Gone":   errors.Join(apiError{402}, genericOpenAPIError("410 Gone card 4111")),
		`Get "https://sber.test/": status 403 Forbidden`: newRequestError(&tokenError{newResponse(403, nil)}),
	} {
		err := resilience.Do(t.Context(), newPolicy(t, ""), returnError(cause))
		assert.EqualError(t, err, expected)
		assert.ErrorIs(t, err, cause)
	}
	assert.Same(t, errGeneric, resilience.Do(t.Context(), newPolicy(t, ""), returnError(errGeneric)))
}

func TestTextIsRedactedOnceUnderNestedPolicies(t *testing.T) {
	err := resilience.Do(t.Context(), newPolicy(t, ""), func(ctx context.Context) error {
		return resilience.Do(ctx, newPolicy(t, ""), returnError(genericOpenAPIError("404 Not Found")))
	})
	assert.EqualError(t, err, "status 404 Not Found")
}

func TestAllocations(t *testing.T) {
	p := newPolicy(t, opensOnFirstFailure)
	call := func() {
		_, _ = resilience.CallIdempotent(t.Context(), p, func(ctx context.Context) (string, error) {
			ctx.Done()
			return t.Name(), nil
		})
	}
	assert.LessOrEqual(t, testing.AllocsPerRun(1000, call), 6.0)
	for p.State() != resilience.Open {
		_ = resilience.Do(t.Context(), p, returnError(errGeneric))
	}
	assert.Zero(t, testing.AllocsPerRun(1000, call), "a rejected call")
}
