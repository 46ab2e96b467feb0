// A breaker declared in the settings, outside and inside a retry.

package declared

import (
	"net/http"

	"github.com/avast/retry-go/v4"

	"example.com/fixtures/go_2/declared/platform"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) get() error {
	_, err := c.hc.Head(c.base)
	return err
}

func (c *Client) Wrong() error {
	return platform.Guard(func() error { return retry.Do(c.get) }) // want "R-RES-GO-2"
}

func (c *Client) Right() error { return retry.Do(func() error { return platform.Guard(c.get) }) }
