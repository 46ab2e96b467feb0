package partner

import (
	"fmt"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) Routes(mux *http.ServeMux, prefix string) {
	mux.Handle(fmt.Sprintf("GET %s/readyz", prefix), http.HandlerFunc(c.check))
}

func (c *Client) check(w http.ResponseWriter, r *http.Request) {
	resp, err := c.hc.Get(c.base + "/status") // want "R-RES-HC-X1"
	if err != nil {
		w.WriteHeader(503)
		return
	}
	resp.Body.Close()
}
