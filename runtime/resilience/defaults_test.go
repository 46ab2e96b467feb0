package resilience_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// These tests hold the default settings to the table in docs/runtime/policy.md. With -v they print its figures.

const (
	callInterval    = 50 * time.Millisecond // 20 calls a second
	providerLatency = 50 * time.Millisecond
)

// measureSuccessRate starts callCount idempotent calls, each getInterval after the one before it.
func measureSuccessRate(t *testing.T, p *resilience.Policy, callCount int, getInterval func() time.Duration, operation func(context.Context) error) float64 {
	var successCount atomic.Int64
	var wg sync.WaitGroup
	for range callCount {
		wg.Go(func() {
			if resilience.DoIdempotent(t.Context(), p, operation) == nil {
				successCount.Add(1)
			}
		})
		time.Sleep(getInterval())
	}
	wg.Wait()
	return float64(successCount.Load()) / float64(callCount)
}

func TestPartialFailureIsRetriedAndDoesNotOpenTheBreaker(t *testing.T) {
	for failureRate, minSuccessRate := range map[float64]float64{0.3: 0.95, 0.4: 0.85} {
		synctest.Test(t, func(t *testing.T) {
			var mu sync.Mutex
			random := rand.New(rand.NewPCG(1, 2))
			successRate := measureSuccessRate(t, newPolicy(t, ""), 12_000, func() time.Duration { return callInterval }, func(context.Context) error {
				time.Sleep(providerLatency)
				mu.Lock()
				defer mu.Unlock()
				if random.Float64() < failureRate {
					return errTransient
				}
				return nil
			})
			t.Logf("failure rate %.1f: %.1f%% of calls succeed", failureRate, 100*successRate)
			assert.GreaterOrEqual(t, successRate, minSuccessRate)
		})
	}
}

func TestOutageOpensTheBreaker(t *testing.T) {
	for _, testCase := range []struct {
		successCount int
		failureRate  float64
		maxAttempts  int
	}{{0, 1, 10}, {500, 1, 50}, {0, 0.7, 150}, {500, 0.7, 150}} {
		worstCount := 0
		for seed := range uint64(200) {
			p, random := newPolicy(t, ""), rand.New(rand.NewPCG(seed, 3))
			for range testCase.successCount {
				_ = resilience.Do(t.Context(), p, returnError(nil))
			}
			for attemptCount := 1; p.State() == resilience.Closed; attemptCount++ {
				require.LessOrEqual(t, attemptCount, testCase.maxAttempts, "%+v, seed %d", testCase, seed)
				worstCount = max(worstCount, attemptCount)
				var err error
				if random.Float64() < testCase.failureRate {
					err = errGeneric
				}
				_ = resilience.Do(t.Context(), p, returnError(err))
			}
		}
		t.Logf("%+v: opens within %d attempts", testCase, worstCount)
	}
}

func TestCallsSucceedSoonAfterAShortOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		outageStart := time.Now().Add(10 * time.Second)
		outageEnd := outageStart.Add(2 * time.Second)
		var mu sync.Mutex
		var lastFailure time.Time
		p := newPolicy(t, "", resilience.WithHooks(resilience.Hooks{CallEnded: func(_ context.Context, report resilience.CallReport) {
			mu.Lock()
			defer mu.Unlock()
			if report.Err != nil {
				lastFailure = time.Now()
			}
		}}))
		measureSuccessRate(t, p, 1200, func() time.Duration { return callInterval }, func(context.Context) error {
			if time.Sleep(providerLatency); time.Now().After(outageStart) && time.Now().Before(outageEnd) {
				return errTransient
			}
			return nil
		})
		t.Logf("the last call fails %s after the outage ends", lastFailure.Sub(outageEnd))
		assert.WithinRange(t, lastFailure, outageEnd, outageEnd.Add(6*time.Second))
	})
}

func TestOpenPeriodDoublesUnlessItIsSet(t *testing.T) {
	for assignments, expectedSeconds := range map[string][]float64{
		"":                             {5, 10, 20, 30, 30},
		"CB__HALF_OPEN_AFTER_MS=30000": {30, 30, 30},
		"CB__HALF_OPEN_AFTER_MS=7000":  {7, 7, 7},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := newPolicy(t, opensOnFirstFailure+"CB__HALF_OPEN_ATTEMPTS=1 "+assignments)
			// The second outage starts from the first period again.
			for range 2 {
				for _, expected := range expectedSeconds {
					require.Same(t, errGeneric, resilience.Do(t.Context(), p, returnError(errGeneric)))
					start := time.Now()
					for p.State() == resilience.Open {
						time.Sleep(time.Second)
					}
					assert.Equal(t, expected, time.Since(start).Seconds(), assignments)
				}
				require.NoError(t, resilience.Do(t.Context(), p, returnError(nil)))
			}
		})
	}
}

func TestBurstToAHealthyProviderSucceeds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		successRate := measureSuccessRate(t, newPolicy(t, ""), 200, func() time.Duration { return 0 }, sleepFor(providerLatency, nil))
		assert.Equal(t, 1.0, successRate)
	})
}

func TestRandomArrivalsBelowCapacityAreAdmitted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(4, 5))
		getInterval := func() time.Duration { return time.Duration(random.ExpFloat64() * float64(time.Second) / 30) }
		successRate := measureSuccessRate(t, newPolicy(t, ""), 18_000, getInterval, sleepFor(300*time.Millisecond, nil))
		t.Logf("%.2f%% of calls are rejected", 100*(1-successRate))
		assert.Greater(t, successRate, 0.99)
	})
}

func TestHungProviderHoldsBoundedCallers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var recorder reportRecorder
		p := newPolicy(t, "", recorder.getOption())
		for range 1000 {
			go func() { _ = resilience.Do(t.Context(), p, blockUntilDone) }()
		}
		synctest.Wait()
		assert.Equal(t, resilience.BulkheadUsage{InUse: 10, Capacity: 10, Waiting: 200}, p.Bulkhead())
		assert.Len(t, recorder.listOutcomes(), 790)
		synctest.Sleep(time.Second)
		assert.Equal(t, resilience.BulkheadUsage{InUse: 10, Capacity: 10}, p.Bulkhead())
		synctest.Sleep(7 * time.Second)
		assert.Equal(t, resilience.Open, p.State())
	})
}

func TestOverloadKeepsThroughputAndTheBreakerClosed(t *testing.T) {
	// Twice the capacity arrives, from callers whose deadline is close to the longest wait.
	for _, callerTimeout := range []time.Duration{500 * time.Millisecond, time.Second, 1200 * time.Millisecond} {
		t.Run(fmt.Sprint(callerTimeout), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := newPolicy(t, "")
				var successCount atomic.Int64
				var wg sync.WaitGroup
				for range 4000 {
					wg.Go(func() {
						ctx, cancel := context.WithTimeout(t.Context(), callerTimeout)
						defer cancel()
						if resilience.Do(ctx, p, func(ctx context.Context) error {
							select {
							case <-time.After(300 * time.Millisecond):
								return nil
							case <-ctx.Done():
								return ctx.Err()
							}
						}) == nil {
							successCount.Add(1)
						}
					})
					time.Sleep(15 * time.Millisecond)
				}
				wg.Wait()
				assert.Greater(t, successCount.Load(), int64(1800), "of a capacity of 2000")
				assert.Equal(t, resilience.Closed, p.State())
			})
		})
	}
}

func TestBackgroundWorkLeavesPermitsToOtherCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, backgroundContext := newPolicy(t, ""), resilience.WithBackgroundPriority(t.Context())
		// More than the permits and the queue together.
		for range 300 {
			go func() { _ = resilience.Do(backgroundContext, p, blockUntilDone) }()
		}
		synctest.Wait()
		assert.Equal(t, resilience.BulkheadUsage{InUse: 8, Capacity: 10, Waiting: 200}, p.Bulkhead())
		assert.Equal(t, 1.0, measureSuccessRate(t, p, 20, func() time.Duration { return 0 }, sleepFor(providerLatency, nil)))
	})
}

func TestProbeThatIgnoresItsContextDoesNotBlockTheBreaker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, opensOnFirstFailure)
		enterHalfOpen(t, p)
		defer startBlockedCall(t, p)(errGeneric)
		for range 25 {
			_ = resilience.Do(t.Context(), p, returnError(nil))
			time.Sleep(time.Second)
		}
		assert.Equal(t, resilience.Closed, p.State())
	})
}
