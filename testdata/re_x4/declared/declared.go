// retry-go v3 around a retry declared in the settings.

package declared

import (
	"net/http"

	"github.com/avast/retry-go"

	"example.com/fixtures/re_x4/declared/platform"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) get() error {
	_, err := c.hc.Head(c.base)
	return err
}

func (c *Client) Twice() error {
	return retry.Do(func() error { return platform.Persist(c.get) }) // want "R-RES-RE-X4"
}

func (c *Client) Unknown() error { return retry.Do(func() error { return platform.Undeclared(c.get) }) }
