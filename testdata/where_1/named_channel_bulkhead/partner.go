package partner

import (
	"context"
	"fmt"
	"github.com/sony/gobreaker/v2"
	"io"
	"net/http"
	"time"
)

type gate chan struct{}

func (g gate) enter(ctx context.Context) error {
	select {
	case g <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (g gate) leave() { <-g }

type Client struct {
	base  string
	hc    *http.Client
	cb    *gobreaker.CircuitBreaker[[]byte]
	slots gate
}

func New(base string, d time.Duration, n int, cb *gobreaker.CircuitBreaker[[]byte]) *Client {
	return &Client{base, &http.Client{Timeout: d}, cb, make(gate, n)}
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

func (c *Client) Item(ctx context.Context) ([]byte, error) {
	return c.cb.Execute(func() ([]byte, error) {
		if err := c.slots.enter(ctx); err != nil {
			return nil, err
		}
		defer c.slots.leave()
		return c.fetch(ctx)
	})
}
