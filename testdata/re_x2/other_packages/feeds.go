// The status check and the retry come from another package.

package feeds

import (
	"net/http"

	"example.com/fixtures/re_x2/other_packages/httpx"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) touch() error {
	resp, err := c.hc.Head(c.base)
	if err != nil {
		return err
	}
	return httpx.Check(resp)
}

func (c *Client) Unfiltered() error {
	return httpx.Always(c.touch) // want "R-RES-RE-X2"
}

func (c *Client) Filtered() error { return httpx.Wisely(c.touch) }
