package partner

import (
	"bytes"
	"github.com/avast/retry-go/v4"
	"io"
	"net/http"
	"os"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) Proxy(w http.ResponseWriter, r *http.Request) {
	for range 3 { // want "R-RES-GO-3"
		if _, err := c.hc.Post(c.base, "text/plain", r.Body); err == nil {
			return
		}
	}
}

func (c *Client) Buffered(w http.ResponseWriter, r *http.Request) {
	b, _ := io.ReadAll(r.Body)
	for range 3 {
		if _, err := c.hc.Post(c.base, "text/plain", bytes.NewBuffer(b)); err == nil {
			return
		}
	}
}

func (c *Client) Section(f *os.File, n int64) error {
	return retry.Do(func() error { _, err := c.hc.Post(c.base, "text/plain", io.NewSectionReader(f, 0, n)); return err })
}

func (c *Client) Limited(f *os.File, n int64) error {
	return retry.Do(func() error { _, err := c.hc.Post(c.base, "text/plain", io.LimitReader(f, n)); return err }) // want "R-RES-GO-3"
}
