// The breaker and the status check come from another package.

package wrappers

import (
	"net/http"

	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/go_5/wrappers/guard"
)

type Client struct {
	base string
	hc   *http.Client
	cb   *gobreaker.CircuitBreaker[*http.Response]
}

func (c *Client) get() (*http.Response, error) { return c.hc.Get(c.base) }

func (c *Client) Unchecked() (*http.Response, error) {
	return guard.Run(c.cb, c.get) // want "R-RES-GO-5"
}

func (c *Client) CheckedByHelper() (*http.Response, error) {
	return guard.Run(c.cb, func() (*http.Response, error) { return guard.Check(c.get()) })
}

func (c *Client) CheckedByWrapper() (*http.Response, error) { return guard.HTTP(c.cb, c.get) }
