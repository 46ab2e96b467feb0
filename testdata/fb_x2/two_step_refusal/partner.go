package partner

import (
	"context"
	"fmt"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/sony/gobreaker/v2"
	"io"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
	cb   *gobreaker.TwoStepCircuitBreaker[any]
	fs   circuitbreaker.CircuitBreaker[any]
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
	done, err := c.cb.Allow()
	if err != nil {
		return nil, nil // want "R-RES-FB-X2"
	}
	b, err := c.fetch(ctx)
	done(err)
	return b, err
}

func (c *Client) B(ctx context.Context) ([]byte, error) {
	if !c.fs.TryAcquirePermit() {
		return nil, nil // want "R-RES-FB-X2"
	}
	b, err := c.fetch(ctx)
	c.fs.RecordError(err)
	return b, err
}
