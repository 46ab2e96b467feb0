package resilience_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// measureRetryDelays makes an idempotent call that always fails, and returns the delays between its attempts.
func measureRetryDelays(ctx context.Context, p *resilience.Policy, fail func() error) (delays []time.Duration, err error) {
	var last time.Time
	err = resilience.DoIdempotent(ctx, p, func(context.Context) error {
		if !last.IsZero() {
			delays = append(delays, time.Since(last))
		}
		last = time.Now()
		return fail()
	})
	return delays, err
}

func failTransiently() error { return errTransient }

func TestDelayDoublesWithJitterUpToFiveSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		capped := map[time.Duration]bool{}
		for range 20 {
			delays, err := measureRetryDelays(t.Context(), newPolicy(t, "RETRY__MAX_ATTEMPTS=5 RETRY__INITIAL_DELAY_MS=1000"), failTransiently)
			assert.Same(t, errTransient, err)
			require.Len(t, delays, 4)
			for i, expected := range []time.Duration{time.Second, 2 * time.Second, 4 * time.Second, 5 * time.Second} {
				assert.InEpsilon(t, expected, delays[i], 0.25)
				assert.LessOrEqual(t, delays[i], 5*time.Second)
			}
			capped[delays[3]] = true
		}
		assert.Greater(t, len(capped), 10)
	})
}

func TestOnlyIdempotentCallsAreRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, runs := newPolicy(t, ""), 0
		operation := func(context.Context) (int, error) {
			if runs++; runs < 4 {
				return runs, errTransient
			}
			return runs, nil
		}
		actual, err := resilience.Call(t.Context(), p, operation)
		assert.ErrorIs(t, err, errGeneric)
		assert.Equal(t, 1, actual)
		actual, err = resilience.CallIdempotent(t.Context(), p, operation)
		assert.NoError(t, err)
		assert.Equal(t, 4, actual)
	})
}

func TestRetryNeverSleepsPastTheDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		start := time.Now()
		delays, err := measureRetryDelays(ctx, newPolicy(t, ""), failTransiently)
		assert.Same(t, errTransient, err)
		assert.Equal(t, []time.Duration{time.Since(start)}, delays)
	})
}

func TestCancellingEndsTheWaitAndKeepsTheCause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, "")
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(100*time.Millisecond, func() {
			assert.Zero(t, p.Bulkhead().InUse, "the retry sleeps on a permit")
			cancel()
		})
		start := time.Now()
		_, err := measureRetryDelays(ctx, p, failTransiently)
		assert.ErrorIs(t, err, context.Canceled)
		assert.ErrorIs(t, err, errGeneric)
		assert.Equal(t, 100*time.Millisecond, time.Since(start))
	})
}

func TestRetryAfter(t *testing.T) {
	// The fake clock starts at midnight on 1 January 2000.
	for _, testCase := range []struct {
		header, date string
		hint         time.Duration
	}{
		{header: "2", hint: 2 * time.Second},
		{header: "5", hint: 5 * time.Second},
		{header: "6", hint: 6 * time.Second},
		{header: "99999999999999999999", hint: (1<<32 - 1) * time.Second},
		{header: "Sat, 01 Jan 2000 00:00:03 GMT", hint: 3 * time.Second},
		{header: "Sat, 01 Jan 2000 00:02:00 GMT", hint: 2 * time.Minute},
		{header: "Sat, 01 Jan 2000 01:00:04 GMT", date: "Sat, 01 Jan 2000 01:00:00 GMT", hint: 4 * time.Second},
		{header: "Fri, 31 Dec 1999 00:00:00 GMT"},
		{header: "0"}, {header: "-3"}, {header: "soon"}, {},
	} {
		synctest.Test(t, func(t *testing.T) {
			resp := newResponse(http.StatusTooManyRequests, nil)
			resp.Header = http.Header{"Retry-After": {testCase.header}, "Date": {testCase.date}}
			_, err := resilience.Call(t.Context(), newPolicy(t, ""), func(context.Context) (generated, error) {
				return generated{HTTPResponse: resp}, nil
			})
			assert.Equal(t, &resilience.StatusError{Code: 429, RetryAfter: testCase.hint}, err, testCase.header)

			failure := fmt.Errorf("paying: %w", resilience.CheckStatus(resp))
			delays, err := measureRetryDelays(t.Context(), newPolicy(t, "RETRY__MAX_ATTEMPTS=2"), func() error { return failure })
			status, _ := errors.AsType[*resilience.StatusError](err)
			assert.Equal(t, testCase.hint, status.RetryAfter)
			switch {
			case testCase.hint > 5*time.Second:
				assert.Empty(t, delays, testCase.header)
			case testCase.hint > 0:
				assert.Equal(t, []time.Duration{testCase.hint}, delays, testCase.header)
			default:
				assert.InEpsilonSlice(t, []time.Duration{500 * time.Millisecond}, delays, 0.25, testCase.header)
			}
		})
	}
}

func TestRejectionAfterASentAttemptReturnsThatAttemptsError(t *testing.T) {
	for name, meanwhile := range map[string]func(*testing.T, *resilience.Policy){
		"breaker opens": func(t *testing.T, p *resilience.Policy) {
			_ = resilience.Do(t.Context(), p, returnError(errors.New("another")))
		},
		"bulkhead fills": func(t *testing.T, p *resilience.Policy) { _ = resilience.Do(t.Context(), p, blockUntilDone) },
	} {
		synctest.Test(t, func(t *testing.T) {
			p := newPolicy(t, "CB__MINIMUM_CALLS=2 BULKHEAD__MAX_CONCURRENT=1 BULKHEAD__QUEUE_LIMIT=0")
			time.AfterFunc(time.Millisecond, func() { meanwhile(t, p) })
			delays, err := measureRetryDelays(t.Context(), p, failTransiently)
			assert.Same(t, errTransient, err, name)
			assert.Empty(t, delays, name)
		})
	}
}

func TestNoWaitOnceTheBreakerIsOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		assert.Same(t, errTransient, resilience.DoIdempotent(t.Context(), newPolicy(t, opensOnFirstFailure), returnError(errTransient)))
		assert.Zero(t, time.Since(start))
	})
}

func TestRetryBudgetLimitsRetriesToAShareOfRecentCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		exhaustedCount := 0
		p := newPolicy(t, "CB__MODE=closed RETRY__BUDGET_PERCENT=20 RETRY__INITIAL_DELAY_MS=10",
			resilience.WithHooks(resilience.Hooks{RetryBudgetExhausted: func(context.Context) { exhaustedCount++ }}))
		// The calls and retries of the first round have left the window by the second.
		for range 2 {
			retryCount := 0
			for range 100 {
				delays, err := measureRetryDelays(t.Context(), p, failTransiently)
				require.Same(t, errTransient, err)
				retryCount += len(delays)
			}
			assert.Equal(t, 20, retryCount)
			for range 1000 {
				require.NoError(t, resilience.Do(t.Context(), p, returnError(nil)))
			}
			time.Sleep(10 * time.Second)
		}
		assert.Equal(t, 200, exhaustedCount)
	})
}
