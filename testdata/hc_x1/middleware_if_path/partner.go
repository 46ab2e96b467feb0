package partner

import (
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/ready" {
			next.ServeHTTP(w, r)
			return
		}
		resp, err := c.hc.Get(c.base + "/status") // want "R-RES-HC-X1"
		if err != nil {
			w.WriteHeader(503)
			return
		}
		resp.Body.Close()
	})
}
