// Layers nested by hand, in the wrong order and the right one.

package nesting

import (
	"context"
	"net/http"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"
	"golang.org/x/sync/semaphore"
)

type Client struct {
	base     string
	hc       *http.Client
	cb       *gobreaker.CircuitBreaker[any]
	twoStep  *gobreaker.TwoStepCircuitBreaker[any]
	simple   *breaker.Breaker
	sem      *semaphore.Weighted
	slots    chan struct{}
	attempts int
	limit    time.Duration
}

func (c *Client) get() error {
	_, err := c.hc.Head(c.base)
	return err
}

func (c *Client) persistent() error { return retry.Do(c.get) }

func (c *Client) RetryInBreaker() (any, error) {
	return c.cb.Execute(func() (any, error) { // want "R-RES-GO-2"
		return nil, backoff.Retry(c.get, backoff.NewExponentialBackOff())
	})
}

func (c *Client) MethodValue() error {
	return c.simple.Run(c.persistent) // want "R-RES-GO-2"
}

func (c *Client) LoopInBreaker() error {
	return c.simple.Run(func() (err error) { // want "R-RES-GO-2"
		for range c.attempts {
			if err = c.get(); err == nil {
				break
			}
		}
		return err
	})
}

func (c *Client) RetryingClientInBreaker(client *retryablehttp.Client) (any, error) {
	return c.cb.Execute(func() (any, error) { return client.Get(c.base) }) // want "R-RES-GO-2"
}

func (c *Client) RetryInHystrix(command string) error {
	return hystrix.Do(command, c.persistent, nil) // want "R-RES-GO-2"
}

func (c *Client) RetryInTwoStep() error {
	done, err := c.twoStep.Allow() // want "R-RES-GO-2"
	if err != nil {
		return err
	}
	err = c.persistent()
	done(err)
	return err
}

func (c *Client) RetryOnPermit(ctx context.Context) error {
	if err := c.sem.Acquire(ctx, 1); err != nil { // want "R-RES-GO-2"
		return err
	}
	defer c.sem.Release(1)
	return c.persistent()
}

func (c *Client) RetryOnSlot() error {
	c.slots <- struct{}{} // want "R-RES-GO-2"
	defer func() { <-c.slots }()
	return c.persistent()
}

func (c *Client) RetryInRuntime(ctx context.Context, p *resilience.Policy) error {
	return resilience.Do(ctx, p, func(context.Context) error { return c.persistent() }) // want "R-RES-GO-2"
}

func (c *Client) Canonical(ctx context.Context) error {
	return retry.Do(func() error {
		return c.simple.Run(func() error {
			if err := c.sem.Acquire(ctx, 1); err != nil {
				return err
			}
			defer c.sem.Release(1)
			ctx, cancel := context.WithTimeout(ctx, c.limit)
			defer cancel()
			req, _ := http.NewRequestWithContext(ctx, http.MethodHead, c.base, nil)
			_, err := c.hc.Do(req)
			return err
		})
	})
}

func (c *Client) BulkheadOutsideBreaker(ctx context.Context) error {
	if err := c.sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer c.sem.Release(1)
	return c.simple.Run(c.get)
}

func (c *Client) OverallDeadline(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	return retry.Do(func() error { return c.simple.Run(c.get) }, retry.Context(ctx))
}

func (c *Client) PermitReleasedFirst(ctx context.Context) error {
	if err := c.sem.Acquire(ctx, 1); err != nil {
		return err
	}
	err := c.get()
	c.sem.Release(1)
	if err != nil {
		return err
	}
	return c.persistent()
}

func (c *Client) PagingInBreaker() error {
	return c.simple.Run(func() error {
		for next := c.base; next != ""; {
			resp, err := c.hc.Head(next)
			if err != nil {
				return err
			}
			next = resp.Header.Get("Next-Page")
		}
		return nil
	})
}

func (c *Client) Runtime(ctx context.Context, p *resilience.Policy) error {
	return resilience.DoIdempotent(ctx, p, func(context.Context) error { return c.get() })
}
