package partner

import (
	"context"
	"fmt"
	"golang.org/x/sync/semaphore"
	"io"
	"net/http"
)

type Client struct {
	base  string
	hc    *http.Client
	s     *semaphore.Weighted
	slots chan struct{}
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
	if !c.s.TryAcquire(1) {
		return nil, nil // want "R-RES-FB-X2"
	}
	defer c.s.Release(1)
	return c.fetch(ctx)
}

func (c *Client) B(ctx context.Context) ([]byte, error) {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	default:
		return nil, nil // want "R-RES-FB-X2"
	}
	return c.fetch(ctx)
}
