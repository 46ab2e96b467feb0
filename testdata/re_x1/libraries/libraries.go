// Each retry library around a POST with no key.

package libraries

import (
	"context"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/reslint/reslint/runtime/resilience"
)

func (c *Client) RetryGo() error {
	return retry.Do(c.post) // want "R-RES-RE-X1"
}

func (c *Client) RetryGoRead() error { return retry.Do(c.get) }

func (c *Client) Backoff() error {
	return backoff.RetryNotify(c.post, backoff.NewExponentialBackOff(), nil) // want "R-RES-RE-X1"
}

func (c *Client) Resiliency(ctx context.Context) error {
	return retrier.New(retrier.ExponentialBackoff(c.attempts, c.wait), nil).RunCtx(ctx, c.postContext) // want "R-RES-RE-X1"
}

func (c *Client) Failsafe() error {
	exec := failsafe.With(retrypolicy.NewWithDefaults[any]())
	return exec.Run(c.post) // want "R-RES-RE-X1"
}

func (c *Client) FailsafeBreakerOnly(cb circuitbreaker.CircuitBreaker[any]) error {
	return failsafe.With[any](cb).Run(c.post)
}

func (c *Client) Runtime(ctx context.Context, p *resilience.Policy) error {
	return resilience.DoIdempotent(ctx, p, c.postContext) // want "R-RES-RE-X1"
}

func (c *Client) RuntimeOneAttempt(ctx context.Context, p *resilience.Policy) error {
	return resilience.Do(ctx, p, c.postContext)
}
