package partner

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

type Client struct { // want "R-RES-CB-X2"
	base      string
	hc        *http.Client
	streak    int
	skipUntil time.Time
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
	if time.Now().Before(c.skipUntil) {
		return errors.New("down")
	}
	err := c.call(ctx)
	if err == nil {
		c.streak = 0
		return nil
	}
	c.streak++
	if c.streak >= 3 {
		c.skipUntil = time.Now().Add(time.Minute)
	}
	return err
}
