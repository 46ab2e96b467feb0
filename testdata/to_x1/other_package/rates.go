// Clients that come from a factory in another package.

package rates

import (
	"net/http"
	"time"

	"example.com/fixtures/to_x1/other_package/httpx"
)

type Client struct {
	base  string
	bulk  *http.Client
	quick *http.Client
}

func New(base string, limit time.Duration) *Client {
	return &Client{base: base, bulk: httpx.Pooled(), quick: httpx.Timed(limit)}
}

func (c *Client) History() (*http.Response, error) {
	return c.bulk.Get(c.base + "/history") // want "R-RES-TO-X1"
}

func (c *Client) Latest() (*http.Response, error) { return c.quick.Get(c.base + "/latest") }
