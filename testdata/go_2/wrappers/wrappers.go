// Layers from another package, nested both ways.

package wrappers

import (
	"net/http"

	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/go_2/wrappers/layers"
)

type Client struct {
	base string
	hc   *http.Client
	cb   *gobreaker.CircuitBreaker[*http.Response]
}

func (c *Client) get() (*http.Response, error) { return c.hc.Head(c.base) }

func (c *Client) Wrong() (*http.Response, error) {
	return layers.Break(c.cb, func() (*http.Response, error) { return layers.Repeat(c.get) }) // want "R-RES-GO-2"
}

func (c *Client) Right() (*http.Response, error) { return layers.Both(c.cb, c.get) }
