// Delays in sethvargo/go-retry.

package libraries

import (
	"context"

	"github.com/sethvargo/go-retry"
)

func (c *Client) attempt(context.Context) error { return retry.RetryableError(c.get()) }

func (c *Client) Constant(ctx context.Context) error {
	return retry.Constant(ctx, c.wait, c.attempt) // want "R-RES-RE-X3"
}

func (c *Client) JitteredConstant(ctx context.Context) error {
	return retry.Do(ctx, retry.WithMaxRetries(3, retry.WithJitterPercent(10, retry.NewConstant(c.wait))), c.attempt) // want "R-RES-RE-X3"
}

func (c *Client) Fibonacci(ctx context.Context) error {
	return retry.Do(ctx, retry.WithCappedDuration(c.longest, retry.NewFibonacci(c.wait)), c.attempt)
}
