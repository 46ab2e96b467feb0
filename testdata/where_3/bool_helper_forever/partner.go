package partner

import (
	"context"
	"fmt"
	"log"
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

func (c *Client) ok(ctx context.Context) bool {
	if err := c.call(ctx); err != nil {
		log.Print(err)
		return false
	}
	return true
}

func (c *Client) Push(ctx context.Context) {
	for !c.ok(ctx) { // want "R-RES-WHERE-3"
		time.Sleep(5 * time.Second)
	}
}
