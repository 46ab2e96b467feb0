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
	sub := chi.NewRouter()
	sub.Get("/", c.check)
	r.Mount("/ready", sub)
}

func (c *Client) check(w http.ResponseWriter, r *http.Request) {
	resp, err := c.hc.Get(c.base + "/status") // want "R-RES-HC-X1"
	if err != nil {
		w.WriteHeader(503)
		return
	}
	resp.Body.Close()
}
