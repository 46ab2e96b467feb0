// Delays in the fifth versions of retry-go and backoff.

package libraries

import (
	"context"

	"github.com/avast/retry-go/v5"
	"github.com/cenkalti/backoff/v5"
)

func (c *Client) RetryGoV5Fixed() error {
	r := retry.New(retry.DelayType(retry.FixedDelay))
	return r.Do(c.get) // want "R-RES-RE-X3"
}

func (c *Client) RetryGoV5Default() error { return retry.New().Do(c.get) }

func (c *Client) BackoffV5Constant(ctx context.Context) (any, error) {
	get := func() (any, error) { return nil, c.get() }
	return backoff.Retry(ctx, get, backoff.WithBackOff(backoff.NewConstantBackOff(c.wait))) // want "R-RES-RE-X3"
}

func (c *Client) BackoffV5Default(ctx context.Context) (any, error) {
	return backoff.Retry(ctx, func() (any, error) { return nil, c.get() })
}
