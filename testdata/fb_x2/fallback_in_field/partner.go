package partner

import (
	"context"
	"fmt"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/fallback"
	"io"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
	ex   failsafe.Executor[int]
}

func New(cb circuitbreaker.CircuitBreaker[int]) *Client {
	return &Client{ex: failsafe.With[int](fallback.NewBuilderWithResult(0).HandleErrors(circuitbreaker.ErrOpen).Build(), cb)} // want "R-RES-FB-X2"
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

func (c *Client) A(ctx context.Context) (int, error) {
	return c.ex.Get(func() (int, error) { b, err := c.fetch(ctx); return len(b), err })
}
