// go-resiliency, x/time and our runtime per call, beside values that are meant to be per call.

package libraries

import (
	"context"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/reslint/reslint/runtime/resilience"
	"golang.org/x/time/rate"
)

func (c *Client) Resiliency(failures, successes int) error {
	b := breaker.New(failures, successes, c.window) // want "R-RES-CB-X3"
	return b.Run(c.refresh)
}

func (c *Client) Throttled(ctx context.Context) error {
	limiter := rate.NewLimiter(rate.Every(c.window), 1) // want "R-RES-CB-X3"
	if err := limiter.Wait(ctx); err != nil {
		return err
	}
	return c.refresh()
}

func (c *Client) Retrier(n int) error {
	return retrier.New(retrier.ExponentialBackoff(n, c.window), nil).Run(c.refresh)
}

func (c *Client) BackOff() error {
	return backoff.Retry(c.refresh, backoff.NewExponentialBackOff())
}

func (c *Client) RetryOptions() error {
	opts := []retry.Option{retry.Attempts(c.slots), retry.Delay(c.window)}
	return retry.Do(c.refresh, opts...)
}

// hystrix keeps its circuits globally, so configuring one again loses nothing.
func (c *Client) Hystrix(name string, cfg hystrix.CommandConfig) error {
	hystrix.ConfigureCommand(name, cfg)
	return hystrix.Do(name, c.refresh, nil)
}

func (c *Client) Runtime(ctx context.Context, cfg resilience.Config) error {
	policy, err := resilience.New(cfg) // want "R-RES-CB-X3"
	if err != nil {
		return err
	}
	return resilience.Do(ctx, policy, func(context.Context) error { return c.refresh() })
}
