package resilience_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// A goroutine that is left behind fails the test when its synctest bubble ends.
func TestRandomFaultsLeakNoPermit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const permits, callers, calls = 6, 40, 150
		var (
			mu       sync.Mutex
			state    = resilience.Closed
			changes  int
			outcomes = map[resilience.Outcome]int{}
			running  atomic.Int64
		)
		p := newPolicy(t, `BULKHEAD__MAX_CONCURRENT=6 BULKHEAD__QUEUE_LIMIT=4 CB__HALF_OPEN_AFTER_MS=5000 CB__HALF_OPEN_ATTEMPTS=2
			CB__SLIDING_WINDOW_SIZE=20 CB__FAILURE_RATE_THRESHOLD=0.5 TIMEOUT__TOTAL_TIMEOUT_MS=600 RETRY__INITIAL_DELAY_MS=100`,
			resilience.WithHooks(resilience.Hooks{
				// No lock: the race detector checks that changes come one at a time.
				StateChanged: func(change resilience.StateChange) {
					assert.Equal(t, state, change.From)
					state = change.To
					changes++
				},
				CallEnded: func(_ context.Context, report resilience.CallReport) {
					mu.Lock()
					defer mu.Unlock()
					outcomes[report.Outcome]++
				},
			}))

		var wg sync.WaitGroup
		for seed := range uint64(callers) {
			wg.Go(func() {
				random := rand.New(rand.NewPCG(seed, 1))
				// Coarse steps make events fall on the same instant, and so race.
				pickDelay := func(steps int) time.Duration { return time.Duration(random.IntN(steps)) * 100 * time.Millisecond }
				for range calls {
					time.Sleep(pickDelay(30))
					ctx, cancel := context.WithTimeout(t.Context(), pickDelay(20))
					time.AfterFunc(pickDelay(20), cancel)
					runInGoroutine(func() {
						ran := false
						resp, err := resilience.CallIdempotent(ctx, p, func(ctx context.Context) (*http.Response, error) {
							ran = true
							defer running.Add(-1)
							assert.LessOrEqual(t, running.Add(1), int64(permits))
							time.Sleep(pickDelay(3))
							return injectRandomFault(ctx, random)
						})
						assert.False(t, ran && errors.Is(err, resilience.ErrUnavailable))
						if err == nil && random.IntN(3) > 0 {
							time.AfterFunc(pickDelay(8), func() { _ = resp.Body.Close() })
							_, _ = io.ReadAll(resp.Body)
						}
					})
				}
			})
		}
		wg.Wait()
		time.Sleep(time.Minute)
		synctest.Wait()

		ended := 0
		for _, count := range outcomes {
			ended += count
		}
		assert.Equal(t, callers*calls, ended)
		for _, outcome := range []resilience.Outcome{"success", "failure", "timeout", "canceled", "open", "full"} {
			assert.Positive(t, outcomes[outcome], outcome)
		}
		assert.Greater(t, changes, 3)
		assert.Equal(t, resilience.BulkheadUsage{Capacity: permits}, p.Bulkhead())

		// With a probe lost, no number of successes would close the breaker.
		for range 20 {
			require.NoError(t, resilience.Do(t.Context(), p, returnError(nil)))
			time.Sleep(time.Minute)
		}
		require.Equal(t, resilience.Closed, p.State())
		for range permits {
			defer startBlockedCall(t, p)(nil)
		}
	})
}

func injectRandomFault(ctx context.Context, random *rand.Rand) (*http.Response, error) {
	switch random.IntN(11) {
	case 0:
		panic(errGeneric)
	case 1:
		runtime.Goexit()
	case 2:
		return nil, blockUntilDone(ctx)
	case 3:
		return nil, errTransient
	case 4:
		return newResponse(503, strings.NewReader("busy")), nil
	case 5:
		stalled, _ := io.Pipe()
		return newResponse(200, stalled), nil
	}
	return newResponse(200, strings.NewReader("fine")), nil
}
