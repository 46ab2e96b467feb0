// An adapter with one method that retries and one that does not.

package quotes

import (
	"net/http"

	"example.com/fixtures/re_x4/other_packages/persist"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) Once() (*http.Response, error) { return c.hc.Head(c.base) }

func (c *Client) Persistent() (*http.Response, error) { return persist.Get(c.Once) }
