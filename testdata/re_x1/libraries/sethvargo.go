// sethvargo/go-retry around a POST.

package libraries

import (
	"context"

	"github.com/sethvargo/go-retry"
)

func (c *Client) Sethvargo(ctx context.Context) error {
	return retry.Do(ctx, retry.NewFibonacci(c.wait), func(ctx context.Context) error { // want "R-RES-RE-X1"
		return retry.RetryableError(c.postContext(ctx))
	})
}
