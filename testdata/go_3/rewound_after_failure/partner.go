package partner

import (
	"bytes"
	"context"
	"github.com/avast/retry-go/v4"
	"io"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) A(ctx context.Context, r io.ReadSeeker) (err error) {
	for range 3 {
		if _, err = c.hc.Post(c.base, "text/plain", r); err == nil {
			return
		}
		r.Seek(0, 0)
	}
	return
}

func (c *Client) B(ctx context.Context, r io.ReadSeeker) error {
	return retry.Do(func() error { _, err := c.hc.Post(c.base, "text/plain", r); return err }, retry.OnRetry(func(uint, error) { r.Seek(0, 0) }))
}

func (c *Client) C(ctx context.Context, body []byte) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base+"/v1/orders", bytes.NewReader(body))
	if err != nil {
		return err
	}
	for i := range 3 {
		if i > 0 {
			req.Body, _ = req.GetBody()
		}
		if _, err = c.hc.Do(req); err == nil {
			break
		}
	}
	return err
}

func (c *Client) D(ctx context.Context, r io.Reader) error {
	return retry.Do(func() error {
		if s, ok := r.(io.Seeker); ok {
			s.Seek(0, 0)
		}
		_, err := c.hc.Post(c.base, "text/plain", r)
		return err
	})
}
