package partner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

type Client struct {
	base string
	hc   *http.Client
	n    int
}

func (c *Client) post(ctx context.Context, body []byte) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base+"/v1/orders", bytes.NewReader(body))
	if err != nil {
		return err
	}
	resp, err := c.hc.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("unexpected status %d", resp.StatusCode)
	}
	return nil
}

type result struct {
	err  error
	took time.Duration
}

func (c *Client) Send(ctx context.Context, body []byte) error {
	out := make(chan result, 1)
	for i := 0; i < c.n; i++ { // want "R-RES-RE-X1"
		go func() { t := time.Now(); err := c.post(ctx, body); out <- result{err, time.Since(t)} }()
		if r := <-out; r.err == nil {
			return nil
		}
	}
	return errors.New("gave up")
}
