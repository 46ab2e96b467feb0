package partner

import (
	"context"
	"errors"
	"github.com/cenkalti/backoff/v4"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
	n    uint64
}

func (c *Client) Sync(ctx context.Context) error {
	op := func() error {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
		if err != nil {
			return err
		}
		resp, err := c.hc.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		switch resp.StatusCode {
		case 400, 401:
			return errors.New("rejected")
		case 500, 502, 503:
			return errors.New("down")
		}
		return nil
	}
	return backoff.Retry(op, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), c.n)) // want "R-RES-RE-X2"
}
