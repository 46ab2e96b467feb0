// Each library's constant, absent and growing delays.

package libraries

import (
	"context"
	"database/sql"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/reslint/reslint/runtime/resilience"
)

type Client struct {
	base          string
	hc            *http.Client
	db            *sql.DB
	attempts      int
	wait, longest time.Duration
}

func (c *Client) get() error {
	resp, err := c.hc.Get(c.base)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (c *Client) RetryGoFixed() error {
	return retry.Do(c.get, retry.Delay(c.wait), retry.DelayType(retry.FixedDelay)) // want "R-RES-RE-X3"
}

func (c *Client) RetryGoRandom() error {
	return retry.Do(c.get, retry.MaxJitter(c.wait), retry.DelayType(retry.RandomDelay)) // want "R-RES-RE-X3"
}

func (c *Client) RetryGoDefault() error { return retry.Do(c.get, retry.Delay(time.Second)) }

func (c *Client) RetryGoCombined() error {
	return retry.Do(c.get, retry.DelayType(retry.CombineDelay(retry.BackOffDelay, retry.RandomDelay)))
}

func (c *Client) RetryGoUnknown(delay retry.DelayTypeFunc) error {
	return retry.Do(c.get, retry.DelayType(delay))
}

func (c *Client) NotOutbound() error { return retry.Do(c.db.Ping, retry.DelayType(retry.FixedDelay)) }

func (c *Client) UnknownWork(fn func() error) error {
	return retry.Do(fn, retry.DelayType(retry.FixedDelay))
}

func (c *Client) BackoffConstant(ctx context.Context) error {
	b := backoff.WithContext(backoff.WithMaxRetries(backoff.NewConstantBackOff(c.wait), 3), ctx)
	return backoff.Retry(c.get, b) // want "R-RES-RE-X3"
}

func (c *Client) BackoffZero() error {
	return backoff.Retry(c.get, backoff.WithMaxRetries(&backoff.ZeroBackOff{}, 3)) // want "R-RES-RE-X3"
}

func (c *Client) BackoffMultiplierOne() error {
	return backoff.Retry(c.get, backoff.NewExponentialBackOff(backoff.WithMultiplier(1))) // want "R-RES-RE-X3"
}

func (c *Client) BackoffExponential() error {
	return backoff.Retry(c.get, backoff.NewExponentialBackOff())
}

func (c *Client) BackoffUnknown(b backoff.BackOff) error { return backoff.Retry(c.get, b) }

func (c *Client) FailsafeDefault() error {
	return failsafe.With(retrypolicy.NewWithDefaults[any]()).Run(c.get) // want "R-RES-RE-X3"
}

func (c *Client) FailsafeDelay() error {
	policy := retrypolicy.NewBuilder[any]().WithDelay(c.wait).WithJitterFactor(0.1).Build()
	return failsafe.With(policy).Run(c.get) // want "R-RES-RE-X3"
}

func (c *Client) FailsafeBackoff() error {
	return failsafe.With(retrypolicy.NewBuilder[any]().WithBackoff(c.wait, c.longest).Build()).Run(c.get)
}

func (c *Client) FailsafeDelayFunc(delay failsafe.DelayFunc[any]) error {
	return failsafe.With(retrypolicy.NewBuilder[any]().WithDelayFunc(delay).Build()).Run(c.get)
}

func (c *Client) FailsafeUnknown(policy retrypolicy.RetryPolicy[any]) error {
	return failsafe.With(policy).Run(c.get)
}

func (c *Client) ResiliencyConstant() error {
	return retrier.New(retrier.ConstantBackoff(c.attempts, c.wait), nil).Run(c.get) // want "R-RES-RE-X3"
}

func (c *Client) ResiliencyExponential() error {
	return retrier.New(retrier.ExponentialBackoff(c.attempts, c.wait), nil).Run(c.get)
}

func (c *Client) ResiliencyGrowingList() error {
	return retrier.New([]time.Duration{time.Second, 3 * time.Second}, nil).Run(c.get)
}

func (c *Client) Retryable(client *retryablehttp.Client) (*http.Response, error) {
	return client.Get(c.base)
}

func (c *Client) Runtime(ctx context.Context, p *resilience.Policy) error {
	return resilience.DoIdempotent(ctx, p, func(context.Context) error { return c.get() })
}
