package partner

import (
	"net/http"
)

type Client struct {
	base string
	hc   http.Client
}

func New(base string) *Client { return &Client{base: base} }

func (c *Client) Touch() error {
	resp, err := c.hc.Get(c.base) // want "R-RES-TO-X1"
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
