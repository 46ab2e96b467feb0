package partner

import (
	"context"
	"fmt"
	"github.com/cenkalti/backoff/v4"
	"net/http"
	"time"
)

type Client struct {
	base string
	hc   *http.Client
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

func (c *Client) Sync(ctx context.Context) (err error) {
	t := backoff.NewTicker(backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Second), 3))
	defer t.Stop()
	for range t.C { // want "R-RES-RE-X3"
		if err = c.call(ctx); err == nil {
			break
		}
	}
	return err
}
