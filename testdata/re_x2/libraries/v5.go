// The fifth versions of retry-go and backoff, with and without a filter.

package libraries

import (
	"context"

	"github.com/avast/retry-go/v5"
	"github.com/cenkalti/backoff/v5"
)

func (c *Client) RetryGoV5() error {
	return retry.New().Do(c.strict) // want "R-RES-RE-X2"
}

func (c *Client) RetryGoV5Filtered() error { return retry.New(retry.RetryIf(transient)).Do(c.strict) }

func (c *Client) BackoffV5(ctx context.Context) (any, error) {
	return backoff.Retry(ctx, func() (any, error) { return nil, c.strict() }) // want "R-RES-RE-X2"
}
