package partner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

type Client struct {
	base     string
	hc       *http.Client
	token    []byte
	expires  time.Time
	failures int
	used     int
	resetAt  time.Time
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

func (c *Client) Token(ctx context.Context) ([]byte, error) {
	if time.Now().Before(c.expires) {
		return c.token, nil
	}
	b, err := c.fetch(ctx)
	if err != nil {
		c.failures++
		return nil, err
	}
	c.token, c.expires, c.failures = b, time.Now().Add(time.Hour), 0
	return b, nil
}

func (c *Client) Limited(ctx context.Context) ([]byte, error) {
	if time.Now().After(c.resetAt) {
		c.used, c.resetAt = 0, time.Now().Add(time.Minute)
	}
	if c.used++; c.used > 100 {
		return nil, errors.New("quota")
	}
	return c.fetch(ctx)
}
