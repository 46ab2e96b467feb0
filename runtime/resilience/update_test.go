package resilience_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

func TestUpdateKeepsStatisticsAndState(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, "")
		for range 9 {
			_ = resilience.Do(t.Context(), p, returnError(errGeneric))
		}
		require.NoError(t, p.Update(loadConfig(t, "CB__SLIDING_WINDOW_SIZE=20")))
		require.Equal(t, resilience.Closed, p.State())
		_ = resilience.Do(t.Context(), p, returnError(errGeneric))
		require.Equal(t, resilience.Open, p.State())

		require.NoError(t, p.Update(loadConfig(t, "CB__HALF_OPEN_AFTER_MS=60000")))
		time.Sleep(59 * time.Second)
		assert.Equal(t, resilience.Open, p.State())
		time.Sleep(time.Second)
		assert.Equal(t, resilience.HalfOpen, p.State())
	})
}

func TestLoweringTheProbeCountDoesNotBlockAHalfOpenBreaker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, opensOnFirstFailure)
		enterHalfOpen(t, p)
		for range 2 {
			require.NoError(t, resilience.Do(t.Context(), p, returnError(nil)))
		}
		require.NoError(t, p.Update(loadConfig(t, "CB__HALF_OPEN_ATTEMPTS=1")))
		assert.NoError(t, resilience.Do(t.Context(), p, returnError(nil)))
		assert.Equal(t, resilience.Closed, p.State())
	})
}

func TestUpdateResizesTheBulkheadAroundHeldPermits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, "BULKHEAD__MAX_CONCURRENT=1")
		finishCall := startBlockedCall(t, p)
		for range 2 {
			go func() { _ = resilience.Do(t.Context(), p, blockUntilDone) }()
		}
		synctest.Wait()
		require.NoError(t, p.Update(loadConfig(t, "BULKHEAD__MAX_CONCURRENT=2")))
		assert.Equal(t, resilience.BulkheadUsage{InUse: 2, Capacity: 2, Waiting: 1}, p.Bulkhead())
		require.NoError(t, p.Update(loadConfig(t, "BULKHEAD__MAX_CONCURRENT=1")))
		finishCall(nil)
		assert.Equal(t, resilience.BulkheadUsage{InUse: 1, Capacity: 1, Waiting: 1}, p.Bulkhead())
	})
}

func TestUpdateReachesTheClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, "RETRY__MAX_ATTEMPTS=1")
		client := newProtectedClient(t, p, func(http.ResponseWriter, *http.Request) { time.Sleep(10 * time.Second) })
		require.ErrorIs(t, sendGet(t.Context(), client), resilience.ErrTimeout)

		require.NoError(t, p.Update(loadConfig(t, "TIMEOUT__READ_TIMEOUT_MS=11000 TIMEOUT__TOTAL_TIMEOUT_MS=12000 BULKHEAD__MAX_CONCURRENT=40")))
		start := time.Now()
		fillPool(t, client, 40)
		assert.Equal(t, 10*time.Second, time.Since(start), "all requests had a connection at once")
	})
}

func TestInvalidUpdateKeepsTheSettings(t *testing.T) {
	var reported []error
	p := newPolicy(t, "", resilience.WithHooks(resilience.Hooks{SettingsUpdated: func(err error) { reported = append(reported, err) }}))
	initial, outOfRange := p.Config(), p.Config()
	outOfRange.Retry.MaxAttempts = 9
	systems, err := loadSystems("")
	require.NoError(t, err)
	for expected, cfg := range map[string]resilience.Config{"not loaded": {}, "must be at most 5": outOfRange, "order_service": systems.OrderService} {
		err := p.Update(cfg)
		assert.ErrorContains(t, err, expected)
		assert.Equal(t, []error{err}, reported)
		assert.Equal(t, initial, p.Config())
		reported = nil
	}
	for range 2 {
		require.NoError(t, p.Update(initial))
	}
	assert.Equal(t, []error{nil}, reported, "only the recovery is reported")
}

func TestUpdateUnderLoadLeaksNoPermit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const maxPermits, callerCount, callCount = 8, 24, 40
		var recorder reportRecorder
		p := newPolicy(t, "BULKHEAD__MAX_CONCURRENT=8", recorder.getOption())
		var requestCount atomic.Int64
		client := newProtectedClient(t, p, func(w http.ResponseWriter, _ *http.Request) {
			assert.LessOrEqual(t, p.Bulkhead().InUse, maxPermits)
			if time.Sleep(10 * time.Millisecond); requestCount.Add(1)%3 == 0 {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
			writeAndFlush(w, []byte("body"))
		})
		var wg sync.WaitGroup
		for range callerCount {
			wg.Go(func() {
				for range callCount {
					_ = sendGet(t.Context(), client)
					time.Sleep(10 * time.Millisecond)
				}
			})
		}
		for seed := range uint64(2) {
			wg.Go(func() {
				random := rand.New(rand.NewPCG(seed, 6))
				for range 100 {
					assert.NoError(t, p.Update(loadConfig(t, fmt.Sprintf(`BULKHEAD__MAX_CONCURRENT=%d BULKHEAD__QUEUE_LIMIT=%d CB__MODE=%s
						CB__SLIDING_WINDOW_SIZE=%d TIMEOUT__TOTAL_TIMEOUT_MS=%d RETRY__INITIAL_DELAY_MS=10 RETRY__BUDGET_PERCENT=%d`,
						1+random.IntN(maxPermits), random.IntN(20), resilience.BreakerMode(random.IntN(4)), 10+random.IntN(50), 50+random.IntN(50), random.IntN(50)))))
					time.Sleep(10 * time.Millisecond)
				}
			})
		}
		wg.Wait()
		synctest.Sleep(time.Hour)
		assert.Len(t, recorder.listOutcomes(), callerCount*callCount)
		assert.Subset(t, recorder.listOutcomes(), []resilience.Outcome{"success", "open", "full"})
		require.NoError(t, p.Update(loadConfig(t, "")))
		assert.Equal(t, resilience.BulkheadUsage{Capacity: 10}, p.Bulkhead())
	})
}

func TestBreakerModes(t *testing.T) {
	for mode, expected := range map[string]struct {
		runCount, observedCount int
		state                   resilience.State
	}{
		"auto":    {10, 0, resilience.Open},
		"open":    {0, 0, resilience.Open},
		"closed":  {30, 0, resilience.Closed},
		"observe": {30, 20, resilience.Open},
	} {
		synctest.Test(t, func(t *testing.T) {
			runCount, observedCount := 0, 0
			p := newPolicy(t, "CB__MODE="+mode, resilience.WithHooks(resilience.Hooks{RejectionObserved: func(context.Context) { observedCount++ }}))
			for range 30 {
				_ = resilience.Do(t.Context(), p, func(context.Context) error { runCount++; return errGeneric })
			}
			assert.Equal(t, expected.runCount, runCount, mode)
			assert.Equal(t, expected.observedCount, observedCount, mode)
			assert.Equal(t, expected.state, p.State(), mode)

			time.Sleep(time.Hour)
			for range 3 {
				_ = resilience.Do(t.Context(), p, returnError(nil))
			}
			assert.Equal(t, mode == "open", p.State() == resilience.Open, mode)
		})
	}
}

func TestUpdateForcesTheBreakerAndReleasesIt(t *testing.T) {
	p := newPolicy(t, opensOnFirstFailure)
	_ = resilience.Do(t.Context(), p, returnError(errGeneric))
	for _, step := range []struct {
		mode        string
		expectedErr error
	}{{"closed", nil}, {"open", resilience.ErrOpen}, {"auto", nil}} {
		require.NoError(t, p.Update(loadConfig(t, "CB__MODE="+step.mode)))
		assert.ErrorIs(t, resilience.Do(t.Context(), p, returnError(nil)), step.expectedErr, step.mode)
	}
}
