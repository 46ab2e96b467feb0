package geo

import (
	"context"
	"fmt"
	"golang.org/x/sync/semaphore"
	"net/http"
)

type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

type Client struct {
	base string
	hc   Doer
	s    *semaphore.Weighted
}

func New(base string, hc Doer, s *semaphore.Weighted) *Client { return &Client{base, hc, s} }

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

func (c *Client) Sync(ctx context.Context) error {
	c.s.Acquire(ctx, 1)
	defer c.s.Release(1)
	return c.call(ctx)
}
