package partner

import (
	"context"
	"fmt"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"io"
	"net/http"
	"slices"
	"time"
)

type Middleware func(http.RoundTripper) http.RoundTripper

func chain(rt http.RoundTripper, ms ...Middleware) http.RoundTripper {
	for _, m := range slices.Backward(ms) {
		rt = m(rt)
	}
	return rt
}

func guarded(n uint) Middleware {
	return func(next http.RoundTripper) http.RoundTripper {
		return failsafehttp.NewRoundTripper(next, circuitbreaker.NewWithDefaults[*http.Response](), bulkhead.New[*http.Response](n))
	}
}

type Client struct {
	base string
	hc   *http.Client
}

func New(base string, d time.Duration, n uint) *Client {
	return &Client{base, &http.Client{Timeout: d, Transport: chain(http.DefaultTransport, guarded(n))}}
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

func (c *Client) Item(ctx context.Context) ([]byte, error) { return c.fetch(ctx) }
