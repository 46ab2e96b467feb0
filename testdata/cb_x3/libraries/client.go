// The call that each policy in this package guards.

package libraries

import (
	"net/http"
	"time"
)

type Client struct {
	base   string
	hc     *http.Client
	slots  uint
	window time.Duration
}

func (c *Client) refresh() error {
	resp, err := c.hc.Get(c.base + "/refresh")
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
