package partner

import (
	"context"
	"example.com/fixtures/oas_x2/two_helpers_deep/guard"
	"fmt"
	"io"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
	name string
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
	return guard.Run("geo", func() ([]byte, error) { return c.fetch(ctx) }) // want "R-RES-OAS-X2"
}

func (c *Client) PerHost(ctx context.Context, host string) ([]byte, error) {
	return guard.Run("host-"+host, func() ([]byte, error) { return c.fetch(ctx) })
}
