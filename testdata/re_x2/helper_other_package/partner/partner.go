package partner

import (
	"context"
	"errors"
	"example.com/fixtures/re_x2/helper_other_package/httpx"
	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) once(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
	if err != nil {
		return err
	}
	resp, err := c.hc.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	return httpx.Check(resp.StatusCode)
}

func (c *Client) Bad(ctx context.Context) error {
	return retry.Do(func() error { return c.once(ctx) }) // want "R-RES-RE-X2"
}

func (c *Client) Good(ctx context.Context) error {
	return backoff.Retry(func() error {
		err := c.once(ctx)
		var se *httpx.StatusError
		if errors.As(err, &se) && se.Code < 500 {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.NewExponentialBackOff())
}

func (c *Client) Loop(ctx context.Context) (err error) {
	for range 3 {
		err = c.once(ctx)
		var se *httpx.StatusError
		if err == nil || errors.As(err, &se) && se.Code < 500 {
			return err
		}
	}
	return err
}
