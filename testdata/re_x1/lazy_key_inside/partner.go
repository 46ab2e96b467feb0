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

func (c *Client) Pay(ctx context.Context, body []byte) error {
	var key string
	return retry.Do(func() error {
		if key == "" {
			key = uuid.NewString()
		}
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base+"/v1/orders", bytes.NewReader(body))
		if err != nil {
			return err
		}
		req.Header.Set("Idempotency-Key", key)
		resp, err := c.hc.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			return fmt.Errorf("unexpected status %d", resp.StatusCode)
		}
		return nil
	})
}
