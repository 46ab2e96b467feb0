// The fifth versions of retry-go and backoff around a POST.

package libraries

import (
	"context"
	"net/http"
	"net/url"

	"github.com/avast/retry-go/v5"
	"github.com/cenkalti/backoff/v5"
)

func (c *Client) RetryGoV5() error {
	return retry.New(retry.Delay(c.wait)).Do(c.post) // want "R-RES-RE-X1"
}

func (c *Client) BackoffV5(ctx context.Context) (*http.Response, error) {
	return backoff.Retry(ctx, func() (*http.Response, error) { // want "R-RES-RE-X1"
		return c.hc.PostForm(c.base, url.Values{"op": {"charge"}})
	})
}
