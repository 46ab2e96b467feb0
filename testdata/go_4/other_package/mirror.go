// Back-offs and a retry from another package.

package mirror

import (
	"context"
	"net/http"

	"github.com/cenkalti/backoff/v4"

	"example.com/fixtures/go_4/other_package/pacing"
)

type Client struct {
	base string
	hc   *http.Client
	pace *backoff.ExponentialBackOff
}

func (c *Client) get() error {
	_, err := c.hc.Head(c.base)
	return err
}

func (c *Client) Variable() error {
	return backoff.Retry(c.get, pacing.Default) // want "R-RES-GO-4"
}

func (c *Client) FieldIntoWrapper(ctx context.Context) error {
	return pacing.Run(ctx, c.pace, c.get) // want "R-RES-GO-4"
}

func (c *Client) Factory(ctx context.Context) error { return pacing.Run(ctx, pacing.Fresh(), c.get) }
