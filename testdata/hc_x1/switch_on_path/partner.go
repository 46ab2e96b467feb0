package partner

import (
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/healthz", "/readyz":
		c.check(w)
	case "/items":
		c.list(w)
	default:
		http.NotFound(w, r)
	}
}

func (c *Client) check(w http.ResponseWriter) {
	resp, err := c.hc.Get(c.base + "/status") // want "R-RES-HC-X1"
	if err != nil {
		w.WriteHeader(503)
		return
	}
	resp.Body.Close()
}

func (c *Client) list(w http.ResponseWriter) {
	resp, err := c.hc.Get(c.base)
	if err == nil {
		resp.Body.Close()
	}
}
