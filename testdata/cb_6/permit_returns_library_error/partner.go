package partner

import (
	"context"
	"fmt"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
	cb   circuitbreaker.CircuitBreaker[any]
}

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

func (c *Client) Sync(ctx context.Context) error { // want "R-RES-CB-6"
	if !c.cb.TryAcquirePermit() {
		return circuitbreaker.ErrOpen
	}
	err := c.call(ctx)
	if err != nil {
		c.cb.RecordFailure()
		return err
	}
	c.cb.RecordSuccess()
	return nil
}
