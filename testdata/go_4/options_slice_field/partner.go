package partner

import (
	"context"
	"fmt"
	backoff5 "github.com/cenkalti/backoff/v5"
	"io"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
	opts []backoff5.RetryOption
}

func New() *Client {
	return &Client{opts: []backoff5.RetryOption{backoff5.WithBackOff(backoff5.NewExponentialBackOff())}}
}

func (c *Client) fetch(ctx context.Context) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
	if err != nil {
		return nil, err
	}
	resp, err := c.hc.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("unexpected status %d", resp.StatusCode)
	}
	return io.ReadAll(resp.Body)
}

func (c *Client) A(ctx context.Context) ([]byte, error) {
	return backoff5.Retry(ctx, func() ([]byte, error) { return c.fetch(ctx) }, c.opts...) // want "R-RES-GO-4"
}
