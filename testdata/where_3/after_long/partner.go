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

func (c *Client) Sync(ctx context.Context) error {
	giveUp := time.After(10 * time.Minute)
	for { // want "R-RES-WHERE-3"
		err := c.call(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-giveUp:
			return err
		case <-time.After(4 * time.Second):
		}
	}
}
