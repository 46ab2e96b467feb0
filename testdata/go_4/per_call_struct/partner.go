package partner

import (
	"context"
	"fmt"
	"github.com/cenkalti/backoff/v4"
	"net/http"
)

type attempt struct {
	b backoff.BackOff
	f func() error
}

func (a *attempt) run() error { return backoff.Retry(a.f, a.b) }

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) call(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
	if err != nil {
		return err
	}
	resp, err := c.hc.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("unexpected status %d", resp.StatusCode)
	}
	return nil
}

func (c *Client) A(ctx context.Context) error {
	a := &attempt{backoff.NewExponentialBackOff(), func() error { return c.call(ctx) }}
	return a.run()
}
