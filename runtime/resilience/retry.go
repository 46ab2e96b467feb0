package resilience

import (
	"errors"
	"math/rand/v2"
	"sync"
	"time"
)

// maxRetryDelay is the longest wait between attempts. Longer ones belong in a task queue.
const maxRetryDelay = 5 * time.Second

// planRetry reports whether the call makes another attempt after a retryable failure, and after what delay.
func (c *call) planRetry() (delay time.Duration, shouldRetry bool) {
	config := &c.settings.config
	if !c.isIdempotent || c.report.Attempts >= config.Retry.MaxAttempts {
		return 0, false
	}
	delay = addJitter(min(config.Retry.InitialDelay<<(c.report.Attempts-1), maxRetryDelay))
	if status, ok := errors.AsType[*StatusError](c.report.Err); ok {
		delay = max(delay, status.RetryAfter)
	}
	deadline, hasDeadline := c.ctx.Deadline()
	switch {
	case delay > maxRetryDelay, hasDeadline && time.Until(deadline) <= delay:
		return 0, false
	case c.policy.breaker.getState() == Open && config.Breaker.Mode != ModeObserve:
		return 0, false
	case config.Retry.BudgetPercent > 0 && !c.policy.budget.acquireRetry(config.Retry.BudgetPercent):
		c.policy.runHooks(func(h *Hooks) {
			if h.RetryBudgetExhausted != nil {
				h.RetryBudgetExhausted(c.ctx)
			}
		})
		return 0, false
	}
	return delay, true
}

// waitForRetry reports whether delay passed before the caller's context ended.
func (c *call) waitForRetry(delay time.Duration) bool {
	c.policy.runHooks(func(h *Hooks) {
		if h.Retrying != nil {
			h.Retrying(c.ctx, c.report.Err, delay)
		}
	})
	timer := time.NewTimer(delay)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-c.ctx.Done():
		c.setCanceled(c.ctx.Err())
		return false
	}
}

// addJitter spreads delay by a quarter either way, but not past maxRetryDelay.
func addJitter(delay time.Duration) time.Duration {
	low, high := delay-delay/4, min(delay+delay/4, maxRetryDelay)
	return low + rand.N(high-low)
}

// budgetSeconds is the length of the retry budget's sliding window.
const budgetSeconds = 10

// retryBudget counts the calls and retries of each recent second.
type retryBudget struct {
	mu      sync.Mutex
	buckets [budgetSeconds]budgetBucket
}

type budgetBucket struct {
	unixSecond            int64
	callCount, retryCount int32
}

func (b *retryBudget) getCurrentBucket() *budgetBucket {
	now := time.Now().Unix()
	bucket := &b.buckets[now%budgetSeconds]
	if bucket.unixSecond != now {
		*bucket = budgetBucket{unixSecond: now}
	}
	return bucket
}

func (b *retryBudget) recordCall() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.getCurrentBucket().callCount++
}

// acquireRetry counts a retry unless the window's retries have reached percent of
// its calls. The share is rounded up, so that a system with little traffic keeps one retry.
func (b *retryBudget) acquireRetry(percent int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	current := b.getCurrentBucket()
	var callCount, retryCount int64
	for _, bucket := range b.buckets {
		if current.unixSecond-bucket.unixSecond < budgetSeconds {
			callCount += int64(bucket.callCount)
			retryCount += int64(bucket.retryCount)
		}
	}
	if retryCount*100 >= max(callCount, 1)*int64(percent) {
		return false
	}
	current.retryCount++
	return true
}
