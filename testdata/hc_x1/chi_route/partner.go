package partner

import (
	"github.com/go-chi/chi/v5"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) Routes(r chi.Router) {
	r.Route("/healthz", func(r chi.Router) { r.Get("/", c.check) })
	r.Route("/items", func(r chi.Router) { r.Get("/", c.list) })
}

func (c *Client) check(w http.ResponseWriter, r *http.Request) {
	resp, err := c.hc.Get(c.base + "/status") // want "R-RES-HC-X1"
	if err != nil {
		w.WriteHeader(503)
		return
	}
	resp.Body.Close()
}

func (c *Client) list(w http.ResponseWriter, r *http.Request) {
	resp, err := c.hc.Get(c.base)
	if err == nil {
		resp.Body.Close()
	}
}
