package partner

import (
	"context"
	"fmt"
	"io"
	"net/http"
)

type gate chan struct{}

func (g gate) enter() { g <- struct{}{} }

func (g gate) leave() { <-g }

type Client struct {
	base  string
	hc    *http.Client
	slots gate
}

func New(base string, hc *http.Client) *Client {
	return &Client{base, hc, make(gate, 8)} // want "R-RES-CFG-X1"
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
	c.slots.enter()
	defer c.slots.leave()
	return c.fetch(ctx)
}
