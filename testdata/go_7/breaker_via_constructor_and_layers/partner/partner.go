package partner

import (
	"context"
	"fmt"
	"github.com/sony/gobreaker/v2"
	"io"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
	cb   *gobreaker.CircuitBreaker[[]byte]
}

func New(cb *gobreaker.CircuitBreaker[[]byte]) *Client { return &Client{cb: cb} }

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

func (c *Client) Item(ctx context.Context) ([]byte, error) {
	return c.cb.Execute(func() ([]byte, error) { return c.fetch(ctx) })
}
