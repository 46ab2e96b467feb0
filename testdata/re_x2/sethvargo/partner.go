package partner

import (
	"context"
	"errors"
	"fmt"
	sretry "github.com/sethvargo/go-retry"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
	b    sretry.Backoff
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

func (c *Client) All(ctx context.Context) error {
	return sretry.Do(ctx, c.b, func(ctx context.Context) error { // want "R-RES-RE-X2"
		if err := c.call(ctx); err != nil {
			return sretry.RetryableError(err)
		}
		return nil
	})
}

func (c *Client) Only5xx(ctx context.Context) error {
	return sretry.Do(ctx, c.b, func(ctx context.Context) error {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
		if err != nil {
			return err
		}
		resp, err := c.hc.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		if resp.StatusCode/100 == 5 {
			return sretry.RetryableError(errors.New("down"))
		}
		if resp.StatusCode != http.StatusOK {
			return fmt.Errorf("unexpected status %d", resp.StatusCode)
		}
		return nil
	})
}
