package partner

import (
	"context"
	"errors"
	"net/http"
	"time"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) try(ctx context.Context) bool {
	resp, err := c.hc.Get(c.base + "/sync")
	if err != nil {
		return false
	}
	defer resp.Body.Close()
	return resp.StatusCode == 200
}

func (c *Client) Sync(ctx context.Context) error {
	for i := 0; i < 3; i++ { // want "R-RES-RE-X3"
		if c.try(ctx) {
			return nil
		}
		time.Sleep(time.Second)
	}
	return errors.New("gave up")
}
