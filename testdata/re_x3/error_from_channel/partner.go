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
	for i := 0; i < 3; i++ { // want "R-RES-RE-X3"
		done := make(chan error, 1)
		go func() { done <- c.call(ctx) }()
		select {
		case err = <-done:
			if err == nil {
				return nil
			}
		case <-ctx.Done():
			return ctx.Err()
		}
		time.Sleep(time.Second)
	}
	return err
}
