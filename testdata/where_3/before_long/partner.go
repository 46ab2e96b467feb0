package partner

import (
	"context"
	"fmt"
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
	end := time.Now().Add(5 * time.Minute)
	for time.Now().Before(end) { // want "R-RES-WHERE-3"
		if err = c.call(ctx); err == nil {
			return nil
		}
		time.Sleep(10 * time.Second)
	}
	return err
}
