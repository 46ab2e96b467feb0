package partner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"github.com/avast/retry-go/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	"github.com/reslint/reslint/runtime/resilience"
	sretry "github.com/sethvargo/go-retry"
	"net/http"
)

type APIError struct{ Status int }

func (e *APIError) Error() string { return "api" }

func (e *APIError) Temporary() bool { return e.Status >= 500 }

func decodeError(r *http.Response) error {
	e := &APIError{r.StatusCode}
	json.NewDecoder(r.Body).Decode(e)
	return e
}

type Client struct {
	base string
	hc   *http.Client
}

func (c *Client) once(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
	if err != nil {
		return err
	}
	resp, err := c.hc.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusBadRequest {
		return decodeError(resp)
	}
	return nil
}

func (c *Client) A(ctx context.Context) error {
	return retry.Do(func() error { return c.once(ctx) }, retry.OnRetry(func(uint, error) {}), retry.LastErrorOnly(true)) // want "R-RES-RE-X2"
}

func (c *Client) B(ctx context.Context) (err error) {
	for range 3 {
		err = c.once(ctx)
		var t interface{ Temporary() bool }
		if !errors.As(err, &t) || !t.Temporary() {
			return err
		}
	}
	return
}

func (c *Client) C(ctx context.Context) (err error) {
	for range 3 { // want "R-RES-RE-X2"
		if err = c.once(ctx); err == nil || errors.Is(err, context.Canceled) {
			return err
		}
	}
	return
}

func (c *Client) D(ctx context.Context, b sretry.Backoff) error {
	return sretry.Do(ctx, b, func(ctx context.Context) error {
		err := c.once(ctx)
		var e *APIError
		if errors.As(err, &e) && e.Temporary() {
			return sretry.RetryableError(err)
		}
		return err
	})
}

func (c *Client) E(ctx context.Context, b sretry.Backoff) error { return sretry.Do(ctx, b, c.once) }

func (c *Client) G(ctx context.Context) (int, error) {
	return backoff5.Retry(ctx, func() (int, error) {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
		if err != nil {
			return 0, err
		}
		resp, err := c.hc.Do(req)
		if err != nil {
			return 0, err
		}
		defer resp.Body.Close()
		switch {
		case resp.StatusCode == 429:
			return 0, backoff5.RetryAfter(3)
		case resp.StatusCode >= 500:
			return 0, errors.New("down")
		case resp.StatusCode >= 400:
			return 0, backoff5.Permanent(errors.New("no"))
		}
		return 1, nil
	})
}

func (c *Client) H(ctx context.Context) error {
	return retry.Do(func() error {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
		if err != nil {
			return err
		}
		resp, err := c.hc.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		if resp.StatusCode == 404 {
			return nil
		}
		if resp.StatusCode > 499 {
			return errors.New("down")
		}
		return nil
	})
}

func (c *Client) I(ctx context.Context) error {
	return retry.Do(func() error { // want "R-RES-RE-X2"
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
		if err != nil {
			return err
		}
		resp, err := c.hc.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		if resp.StatusCode == 404 {
			return nil
		}
		if resp.StatusCode != http.StatusOK {
			return fmt.Errorf("unexpected status %d", resp.StatusCode)
		}
		return nil
	})
}

func (c *Client) J(ctx context.Context) error {
	return retry.Do(func() error { // want "R-RES-RE-X2"
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
		if err != nil {
			return err
		}
		resp, err := c.hc.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		return resilience.CheckStatus(resp)
	})
}
