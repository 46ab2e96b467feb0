package partner

import (
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) check(w http.ResponseWriter, r *http.Request) {
	c.hc.Get(c.base) // want "R-RES-HC-X1"
}

func (c *Client) list(w http.ResponseWriter, r *http.Request) { c.hc.Get(c.base) }

func (c *Client) Routes(m *http.ServeMux) {
	for path, h := range map[string]http.HandlerFunc{"/healthz": c.check, "/items": c.list} {
		m.Handle(path, h)
	}
}
