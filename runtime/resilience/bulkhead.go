package resilience

import (
	"container/list"
	"context"
	"sync"
	"time"

	"github.com/reslint/reslint/runtime/internal/background"
)

// BulkheadUsage is a policy's bulkhead at one moment. It is zero if there is none.
type BulkheadUsage struct {
	InUse, Capacity, Waiting int
}

// WithBackgroundPriority marks the calls made with the returned context as
// background work, which leaves a fifth of each bulkhead's permits to other calls
// and waits behind them. The task queue marks the contexts of its handlers.
func WithBackgroundPriority(ctx context.Context) context.Context {
	ctx, _ = background.WithWork(ctx)
	return ctx
}

// bulkhead is a resizable semaphore with two bounded FIFO queues. With a capacity
// of zero it admits every caller but still counts permits, for a later applyConfig.
type bulkhead struct {
	mu       sync.Mutex
	capacity int
	// backgroundCapacity is the number of permits in use at which background callers wait.
	backgroundCapacity int
	queueLimit         int
	maxWait            time.Duration

	inUse                  int
	foreground, background list.List // of *waiter
	// meanHoldTime is a moving average of how long permits are held during an overload.
	meanHoldTime time.Duration
}

type waiter struct {
	deadline time.Time // zero if there is none
	granted  chan bool // receives one value when the waiter is removed from its queue
}

func (b *bulkhead) applyConfig(config *Config) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.capacity, b.queueLimit, b.maxWait = config.Bulkhead.MaxConcurrent, config.Bulkhead.QueueLimit, config.Timeout.Connect
	b.backgroundCapacity = max(b.capacity-(b.capacity+4)/5, 1)
	b.grantPermits()
}

func (b *bulkhead) hasPermitBelow(limit int) bool { return b.capacity == 0 || b.inUse < limit }

// acquirePermit reports whether the caller now holds a permit, and whether it waited.
func (b *bulkhead) acquirePermit(ctx context.Context) (acquired, waited bool) {
	b.mu.Lock()
	// The common case does not need the caller's priority.
	if b.hasPermitBelow(b.backgroundCapacity) {
		b.inUse++
		b.mu.Unlock()
		return true, false
	}
	isBackground := background.FromContext(ctx) != nil
	if !isBackground && b.hasPermitBelow(b.capacity) {
		b.inUse++
		b.mu.Unlock()
		return true, false
	}
	queue := &b.foreground
	if isBackground {
		queue = &b.background
	} else if b.countWaiters() >= b.queueLimit && b.background.Len() > 0 {
		b.background.Remove(b.background.Back()).(*waiter).granted <- false
	}
	if b.countWaiters() >= b.queueLimit {
		b.mu.Unlock()
		return false, false
	}
	deadline, _ := ctx.Deadline()
	self := &waiter{deadline, make(chan bool, 1)}
	element, timer := queue.PushBack(self), time.NewTimer(b.maxWait)
	b.mu.Unlock()

	defer timer.Stop()
	select {
	case granted := <-self.granted:
		return granted, true
	case <-timer.C:
	case <-ctx.Done():
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	queue.Remove(element) // does nothing if a permit was granted meanwhile
	return len(self.granted) > 0 && <-self.granted, true
}

// releasePermit takes the time at which the permit's attempt started, or zero if it did not.
func (b *bulkhead) releasePermit(start time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.inUse--
	if b.inUse < b.capacity/2 {
		b.meanHoldTime = 0 // the overload is over
	}
	if b.countWaiters() == 0 {
		return
	}
	if !start.IsZero() {
		b.meanHoldTime += (time.Since(start) - b.meanHoldTime) / 8
	}
	b.grantPermits()
}

func (b *bulkhead) grantPermits() {
	b.grantToQueue(&b.foreground, b.capacity)
	b.grantToQueue(&b.background, b.backgroundCapacity)
}

func (b *bulkhead) grantToQueue(queue *list.List, limit int) {
	for queue.Len() > 0 && b.hasPermitBelow(limit) {
		next := queue.Remove(queue.Front()).(*waiter)
		// Under sustained overload the oldest waiter is always close to its deadline.
		// Admitting it would spend every permit on attempts that cannot finish.
		canFinish := next.deadline.IsZero() || time.Until(next.deadline) > b.meanHoldTime*3/2
		if canFinish {
			b.inUse++
		}
		next.granted <- canFinish
	}
}

func (b *bulkhead) countWaiters() int { return b.foreground.Len() + b.background.Len() }

func (b *bulkhead) getUsage() BulkheadUsage {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.capacity == 0 {
		return BulkheadUsage{}
	}
	return BulkheadUsage{InUse: b.inUse, Capacity: b.capacity, Waiting: b.countWaiters()}
}
