package resilience_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// newStatusHandler responds with code, and with the number of the request and its body.
func newStatusHandler(code int, requestCount *atomic.Int64) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		w.WriteHeader(code)
		_, _ = fmt.Fprintf(w, "%d %s", requestCount.Add(1), body)
	}
}

func TestWithPolicyRetriesOnlyIdempotentRequestsAndReturnsTheLastResponse(t *testing.T) {
	for _, testCase := range []struct {
		method       string
		headers      []string
		code         int
		expectedBody string
	}{
		{"GET", nil, 503, "3 order"},
		{"PUT", nil, 429, "3 order"},
		{"DELETE", nil, 500, "3 order"},
		{"POST", []string{"Idempotency-Key", "1"}, 503, "3 order"},
		{"POST", []string{"Idempotency-Key", ""}, 503, "1 order"},
		{"POST", nil, 503, "1 order"},
		{"PATCH", nil, 503, "1 order"},
		{"GET", nil, 404, "1 order"},
		{"GET", nil, 501, "1 order"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var recorder reportRecorder
			p := newPolicy(t, "", recorder.getOption())
			client := newProtectedClient(t, p, newStatusHandler(testCase.code, new(atomic.Int64)))
			code, body, err := sendRequest(t.Context(), client, testCase.method, bankURL, "order", testCase.headers...)
			require.NoError(t, err)
			assert.Equal(t, testCase.code, code)
			assert.Equal(t, testCase.expectedBody, body, "%+v", testCase)
			assert.Len(t, recorder.listOutcomes(), 1)
			assert.Zero(t, p.Bulkhead().InUse)
		})
	}
}

func TestWithPolicyDoesNotRetryABodyThatCannotBeReplayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var requestCount atomic.Int64
		client := newProtectedClient(t, newPolicy(t, ""), newStatusHandler(503, &requestCount))
		req, err := http.NewRequest(http.MethodPut, bankURL, &countingBody{Reader: strings.NewReader("order")})
		require.NoError(t, err)
		resp, err := client.Do(req)
		require.NoError(t, err)
		assert.NoError(t, resp.Body.Close())
		assert.EqualValues(t, 1, requestCount.Load())
	})
}

func TestWithPolicyRetriesAShortBodyThatBreaksOff(t *testing.T) {
	for method, expected := range map[string]struct {
		body string
		err  error
	}{"GET": {"paid", nil}, "POST": {"pa", io.ErrUnexpectedEOF}} {
		synctest.Test(t, func(t *testing.T) {
			var requestCount atomic.Int64
			client := newProtectedClient(t, newPolicy(t, ""), func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Length", "4")
				if writeAndFlush(w, []byte("pa")); requestCount.Add(1) > 1 {
					writeAndFlush(w, []byte("id"))
				}
			})
			code, body, err := sendRequest(t.Context(), client, method, bankURL, "")
			assert.Equal(t, http.StatusOK, code)
			assert.Equal(t, expected.body, body)
			assert.ErrorIs(t, err, expected.err)
		})
	}
}

func TestWithPolicyHoldsAPermitOnlyForALongBody(t *testing.T) {
	for size, expectedInUse := range map[int]int{4096: 0, 4097: 1} {
		synctest.Test(t, func(t *testing.T) {
			p := newPolicy(t, "")
			resp, err := newProtectedClient(t, p, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Length", fmt.Sprint(size))
				_, _ = w.Write(make([]byte, size))
			}).Get(bankURL)
			require.NoError(t, err)
			assert.Equal(t, expectedInUse, p.Bulkhead().InUse)
			synctest.Sleep(8 * time.Second)
			assert.Zero(t, p.Bulkhead().InUse, "a body that is never closed")
			_, err = io.ReadAll(resp.Body)
			assert.Equal(t, expectedInUse == 1, errors.Is(err, resilience.ErrTimeout))
		})
	}
}

func TestWithPolicyOpensTheBreakerAndClosesTheBodyOfARejectedRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var requestCount atomic.Int64
		client := newProtectedClient(t, newPolicy(t, ""), newStatusHandler(500, &requestCount))
		for range 10 {
			_, _, err := sendRequest(t.Context(), client, http.MethodPost, bankURL, "")
			require.NoError(t, err)
		}
		body := &countingBody{Reader: strings.NewReader("order")}
		_, err := client.Post(bankURL, "text/plain", body)
		assert.ErrorIs(t, err, resilience.ErrOpen)
		assert.Positive(t, body.closed.Load())
		assert.EqualValues(t, 10, requestCount.Load())
	})
}

func TestWithPolicyReturnsTheLastResponseIfTheRetryIsRejected(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, "CB__MINIMUM_CALLS=2")
		client := newProtectedClient(t, p, newStatusHandler(503, new(atomic.Int64)))
		time.AfterFunc(time.Millisecond, func() { _ = resilience.Do(t.Context(), p, returnError(errGeneric)) })
		code, body, err := sendRequest(t.Context(), client, http.MethodPut, bankURL, "order")
		require.NoError(t, err)
		assert.Equal(t, 503, code)
		assert.Equal(t, "1 order", body)
	})
}

func TestRejectionOfARedirectDoesNotClaimThatNothingWasSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, "")
		client := newProtectedClient(t, p, func(w http.ResponseWriter, req *http.Request) {
			assert.NoError(t, p.Update(loadConfig(t, "CB__MODE=open")))
			http.Redirect(w, req, "/receipt", http.StatusSeeOther)
		})
		_, _, err := sendRequest(t.Context(), client, http.MethodPost, bankURL, "order")
		assert.ErrorContains(t, err, "circuit breaker is open")
		assert.NotErrorIs(t, err, resilience.ErrUnavailable)
	})
}

func TestWithPolicyCountsOnceInsideACall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var recorder reportRecorder
		var requestCount atomic.Int64
		p := newPolicy(t, "BULKHEAD__MAX_CONCURRENT=1", recorder.getOption())
		client := newProtectedClient(t, p, newStatusHandler(503, &requestCount))
		var operationContext context.Context
		_, err := resilience.CallIdempotent(t.Context(), p, func(ctx context.Context) (*http.Response, error) {
			operationContext = ctx
			return newGetOperation(client, bankURL)(ctx)
		})
		assert.Equal(t, &resilience.StatusError{Code: 503}, err)
		assert.EqualValues(t, 3, requestCount.Load())
		assert.Len(t, recorder.listOutcomes(), 1)

		// A context that outlives its call no longer exempts a request.
		require.NoError(t, sendGet(context.WithoutCancel(operationContext), client))
		assert.Len(t, recorder.listOutcomes(), 2)
	})
}

func TestWithPolicyAppliesInsideACallOnAnotherPolicy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, outer := newProtectedClient(t, newPolicy(t, "CB__MODE=open"), nil), newPolicy(t, opensOnFirstFailure)
		err := resilience.Do(t.Context(), outer, func(ctx context.Context) error { return sendGet(ctx, client) })
		assert.ErrorContains(t, err, "circuit breaker is open")
		assert.Equal(t, resilience.Closed, outer.State())
	})
}

func TestWithPolicyRetriesATimeoutAndRedactsItsReport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var recorder reportRecorder
		client := newProtectedClient(t, newPolicy(t, "TIMEOUT__TOTAL_TIMEOUT_MS=50 RETRY__INITIAL_DELAY_MS=10", recorder.getOption()),
			func(_ http.ResponseWriter, req *http.Request) { <-req.Context().Done() })
		start := time.Now()
		assert.ErrorIs(t, sendGet(t.Context(), client), resilience.ErrTimeout)
		assert.InDelta(t, 180, time.Since(start).Milliseconds(), 12)
		require.Equal(t, []resilience.Outcome{resilience.OutcomeTimeout}, recorder.listOutcomes())
		assert.Equal(t, 3, recorder.reports[0].Attempts)
		assert.NotContains(t, recorder.reports[0].Err.Error(), "/pay")
	})
}

func TestWithPolicyPassesAnUpgradedConnectionOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, "")
		client := newProtectedClient(t, p, func(w http.ResponseWriter, _ *http.Request) {
			connection, _, err := http.NewResponseController(w).Hijack()
			if assert.NoError(t, err) {
				_, _ = io.WriteString(connection, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n")
				_, _ = io.CopyN(connection, connection, 4)
				_ = connection.Close()
			}
		})
		req, err := http.NewRequest(http.MethodGet, bankURL, nil)
		require.NoError(t, err)
		req.Header = http.Header{"Connection": {"Upgrade"}, "Upgrade": {"echo"}}
		resp, err := client.Do(req)
		require.NoError(t, err)
		defer func() { _ = resp.Body.Close() }()
		time.Sleep(time.Minute)
		_, err = io.WriteString(resp.Body.(io.Writer), "ping")
		require.NoError(t, err)
		echo, err := io.ReadAll(resp.Body)
		assert.NoError(t, err)
		assert.Equal(t, "ping", string(echo))
		assert.Zero(t, p.Bulkhead().InUse)
	})
}

func TestClientWithANilPolicySendsNothing(t *testing.T) {
	for expected, option := range map[string]resilience.ClientOption{"nil policy": resilience.WithPolicy(nil), "nil group": resilience.WithGroup(nil)} {
		assert.ErrorContains(t, sendGet(t.Context(), newDialingClient(t, loadConfig(t, ""), newMemoryDialer(t, nil), option)), expected)
	}
}
