// A hand-written breaker still counts as a breaker.

package sms

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"example.com/fixtures/gen/billingapi"
)

var ErrOpen = errors.New("circuit open")

type circuit struct {
	mu                  sync.Mutex
	open                bool
	failures, threshold int
	reopenAt            time.Time
	pause               time.Duration
}

func (c *circuit) call(fn func() error) error {
	c.mu.Lock()
	if c.open && time.Now().Before(c.reopenAt) {
		c.mu.Unlock()
		return ErrOpen
	}
	c.mu.Unlock()
	err := fn()
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil {
		c.open, c.failures = false, 0
		return nil
	}
	c.failures++
	if c.failures >= c.threshold {
		c.open, c.reopenAt = true, time.Now().Add(c.pause)
	}
	return err
}

type Adapter struct {
	api     *billingapi.ClientWithResponses
	circuit *circuit
	slots   *semaphore.Weighted
}

func (a *Adapter) Send(ctx context.Context, id string) error {
	if err := a.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer a.slots.Release(1)
	return a.circuit.call(func() error {
		_, err := a.api.SendInvoiceWithResponse(ctx, id)
		return err
	})
}
