// sethvargo/go-retry repeats only the errors that are marked.

package libraries

import (
	"context"

	"github.com/sethvargo/go-retry"
)

func (c *Client) MarksAll(ctx context.Context) error {
	return retry.Exponential(ctx, c.wait, func(context.Context) error { // want "R-RES-RE-X2"
		return retry.RetryableError(c.strict())
	})
}

func (c *Client) MarksSome(ctx context.Context) error {
	return retry.Exponential(ctx, c.wait, func(context.Context) error {
		err := c.strict()
		if transient(err) {
			return retry.RetryableError(err)
		}
		return err
	})
}

func (c *Client) MarksNone(ctx context.Context) error {
	return retry.Exponential(ctx, c.wait, func(context.Context) error { return c.strict() })
}
