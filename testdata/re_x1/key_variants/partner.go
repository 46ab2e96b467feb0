package partner

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"github.com/avast/retry-go/v4"
	"github.com/google/uuid"
	"net/http"
	"strconv"
	"time"
)

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) send(ctx context.Context, key string, body []byte) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base+"/v1/orders", bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header = http.Header{"Idempotency-Key": {key}}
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

func (c *Client) Hashed(ctx context.Context, b []byte) error {
	return retry.Do(func() error { s := sha256.Sum256(b); return c.send(ctx, hex.EncodeToString(s[:]), b) })
}

func (c *Client) Named(ctx context.Context, b []byte) error {
	return retry.Do(func() error { return c.send(ctx, uuid.NewSHA1(uuid.NameSpaceURL, b).String(), b) })
}

func (c *Client) Clock(ctx context.Context, b []byte) error {
	return retry.Do(func() error { return c.send(ctx, strconv.FormatInt(time.Now().UnixNano(), 10), b) }) // want "R-RES-RE-X1"
}

func (c *Client) Numbered(ctx context.Context, id string, b []byte) (err error) {
	for i := range 3 { // want "R-RES-RE-X1"
		if err = c.send(ctx, fmt.Sprintf("%s-%d", id, i), b); err == nil {
			break
		}
	}
	return
}
