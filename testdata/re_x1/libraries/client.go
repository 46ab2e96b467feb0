// A write and a read for the retries in this package to repeat.

package libraries

import (
	"context"
	"net/http"
	"time"
)

type Client struct {
	base     string
	hc       *http.Client
	attempts int
	wait     time.Duration
}

func drain(resp *http.Response, err error) error {
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (c *Client) post() error { return drain(c.hc.Post(c.base+"/orders", "", nil)) }

func (c *Client) get() error { return drain(c.hc.Get(c.base + "/orders")) }

func (c *Client) postContext(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, c.base+"/orders", nil)
	return drain(c.hc.Do(req))
}
