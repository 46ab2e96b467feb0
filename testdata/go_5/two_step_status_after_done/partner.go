package partner

import (
	"context"
	"fmt"
	gobreaker1 "github.com/sony/gobreaker"
	"io"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
	cb   *gobreaker1.TwoStepCircuitBreaker
}

func (c *Client) Item(ctx context.Context) ([]byte, error) {
	done, err := c.cb.Allow() // want "R-RES-GO-5"
	if err != nil {
		return nil, err
	}
	resp, err := c.hc.Get(c.base)
	done(err == nil)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("unexpected status %d", resp.StatusCode)
	}
	return io.ReadAll(resp.Body)
}
