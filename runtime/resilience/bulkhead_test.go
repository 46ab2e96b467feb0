package resilience_test

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

func TestFullBulkheadRejectsAtOnceUncountedAndUnretried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, opensOnFirstFailure+"BULKHEAD__MAX_CONCURRENT=1 BULKHEAD__QUEUE_LIMIT=0")
		defer startBlockedCall(t, p)(nil)
		start := time.Now()
		err := resilience.DoIdempotent(t.Context(), p, returnError(errGeneric))
		assert.ErrorIs(t, err, resilience.ErrFull)
		assert.ErrorIs(t, err, resilience.ErrUnavailable)
		assert.Zero(t, time.Since(start))
		assert.Equal(t, resilience.Closed, p.State())
	})
}

func TestQueueIsBoundedAndServedInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, "BULKHEAD__MAX_CONCURRENT=1 BULKHEAD__QUEUE_LIMIT=3")
		finish := startBlockedCall(t, p)
		var (
			wg    sync.WaitGroup
			order []int
		)
		for i := range 3 {
			wg.Go(func() {
				assert.NoError(t, resilience.Do(t.Context(), p, func(ctx context.Context) error {
					deadline, _ := ctx.Deadline()
					assert.Equal(t, 8*time.Second, time.Until(deadline), "the wait is not part of the attempt")
					order = append(order, i)
					return nil
				}))
			})
			time.Sleep(time.Millisecond)
		}
		assert.Equal(t, resilience.BulkheadUsage{InUse: 1, Capacity: 1, Waiting: 3}, p.Bulkhead())
		start := time.Now()
		assert.ErrorIs(t, resilience.Do(t.Context(), p, returnError(nil)), resilience.ErrFull)
		assert.Zero(t, time.Since(start))
		finish(nil)
		wg.Wait()
		assert.Equal(t, []int{0, 1, 2}, order)
	})
}

func TestWaiterLeavesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, opensOnFirstFailure+"BULKHEAD__MAX_CONCURRENT=1 BULKHEAD__QUEUE_LIMIT=1 TIMEOUT__CONNECT_TIMEOUT_MS=700")
		defer startBlockedCall(t, p)(nil)

		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		assert.ErrorIs(t, resilience.Do(ctx, p, returnError(errGeneric)), context.DeadlineExceeded)

		start := time.Now()
		assert.ErrorIs(t, resilience.Do(t.Context(), p, returnError(errGeneric)), resilience.ErrFull)
		assert.Equal(t, 700*time.Millisecond, time.Since(start))
		assert.Zero(t, p.Bulkhead().Waiting)
		assert.Equal(t, resilience.Closed, p.State())
	})
}

func TestProbeRejectedByTheBulkheadIsReleased(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, opensOnFirstFailure+"BULKHEAD__MAX_CONCURRENT=1 CB__HALF_OPEN_ATTEMPTS=2")
		enterHalfOpen(t, p)
		finish := startBlockedCall(t, p)
		for range 3 {
			assert.ErrorIs(t, resilience.Do(t.Context(), p, returnError(nil)), resilience.ErrFull)
		}
		finish(nil)
		assert.NoError(t, resilience.Do(t.Context(), p, returnError(nil)))
		assert.Equal(t, resilience.Closed, p.State())
	})
}

func TestInternalSystemIsNotLimited(t *testing.T) {
	s, err := loadSystems("")
	require.NoError(t, err)
	p, err := resilience.New(s.OrderService)
	require.NoError(t, err)
	for range 50 {
		defer startBlockedCall(t, p)(nil)
	}
	assert.Zero(t, p.Bulkhead())
}
