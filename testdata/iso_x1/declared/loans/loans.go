// The settings place this adapter in the bank system too.

package loans

import "net/http"

type Client struct {
	base string
	hc   *http.Client
}

func New(base string, hc *http.Client) *Client { return &Client{base: base, hc: hc} }

func (c *Client) List() (*http.Response, error) { return c.hc.Get(c.base + "/loans") }
