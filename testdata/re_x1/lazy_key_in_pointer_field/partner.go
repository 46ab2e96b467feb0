package partner

import (
	"bytes"
	"context"
	"fmt"
	"github.com/avast/retry-go/v4"
	"github.com/google/uuid"
	"net/http"
)

type Client struct {
	base string
	hc   *http.Client
}

type Payment struct {
	Key  string
	Body []byte
}

func (c *Client) once(ctx context.Context, p *Payment) error {
	if p.Key == "" {
		p.Key = uuid.NewString()
	}
	body := p.Body
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base+"/v1/orders", bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Idempotency-Key", p.Key)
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

func (c *Client) Pay(ctx context.Context, p *Payment) error {
	return retry.Do(func() error { return c.once(ctx, p) })
}
