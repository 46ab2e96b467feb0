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

func (c *Client) attempt(ctx context.Context) (again bool, err error) {
	resp, err := c.hc.Get(c.base)
	if err != nil {
		return true, err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return true, errors.New(resp.Status)
	}
	return false, nil
}

func (c *Client) Sync(ctx context.Context) (err error) {
	for range 4 { // want "R-RES-RE-X3"
		var again bool
		if again, err = c.attempt(ctx); !again {
			break
		}
		time.Sleep(200 * time.Millisecond)
	}
	return err
}
