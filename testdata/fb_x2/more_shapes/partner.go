package partner

import (
	"context"
	"errors"
	"fmt"
	"github.com/reslint/reslint/runtime/resilience"
	"io"
	"net/http"
	"strconv"
)

type Profile struct {
	Name  string
	Stale bool
}

type Cache interface{ Get(string) ([]byte, bool) }

type Client struct {
	base  string
	hc    *http.Client
	p     *resilience.Policy
	cache Cache
}

func (c *Client) fetch(ctx context.Context) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
	if err != nil {
		return nil, err
	}
	resp, err := c.hc.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("unexpected status %d", resp.StatusCode)
	}
	return io.ReadAll(resp.Body)
}

func (c *Client) Pointer(ctx context.Context) (*Profile, error) {
	b, err := resilience.Call(ctx, c.p, c.fetch)
	if err != nil {
		return &Profile{}, nil // want "R-RES-FB-X2"
	}
	return &Profile{Name: string(b)}, nil
}

func (c *Client) Made(ctx context.Context) (map[string]int, error) {
	b, err := resilience.Call(ctx, c.p, c.fetch)
	if err != nil {
		return make(map[string]int), nil // want "R-RES-FB-X2"
	}
	return map[string]int{"n": len(b)}, nil
}

func (c *Client) Switch(ctx context.Context) (string, error) {
	b, err := resilience.Call(ctx, c.p, c.fetch)
	switch {
	case errors.Is(err, resilience.ErrTimeout), errors.Is(err, context.DeadlineExceeded):
		return "", nil // want "R-RES-FB-X2"
	case err != nil:
		return "", err
	}
	return string(b), nil
}

func (c *Client) Helper(ctx context.Context) (int, error) {
	b, err := resilience.Call(ctx, c.p, c.fetch)
	if refused(err) {
		return 0, nil // want "R-RES-FB-X2"
	}
	return len(b), err
}

func refused(err error) bool {
	return errors.Is(err, resilience.ErrOpen) || errors.Is(err, resilience.ErrFull)
}

func (c *Client) CacheMiss(ctx context.Context) ([]byte, error) {
	b, err := resilience.Call(ctx, c.p, c.fetch)
	if err != nil {
		if v, ok := c.cache.Get("k"); ok {
			return v, nil
		}
		return nil, nil // want "R-RES-FB-X2"
	}
	return b, nil
}

func (c *Client) Flagged(ctx context.Context) (Profile, error) {
	b, err := resilience.Call(ctx, c.p, c.fetch)
	if err != nil {
		return Profile{Stale: true}, nil
	}
	return Profile{Name: string(b)}, nil
}

func (c *Client) Missing(ctx context.Context) ([]byte, error) {
	b, err := resilience.Call(ctx, c.p, c.fetch)
	if isNotFound(err) {
		return nil, nil
	}
	return b, err
}

func isNotFound(err error) bool {
	var se *resilience.StatusError
	return errors.As(err, &se) && se.Code == http.StatusNotFound
}

func (c *Client) Cleared(ctx context.Context) (b []byte, err error) {
	b, err = resilience.Call(ctx, c.p, c.fetch)
	if errors.Is(err, resilience.ErrOpen) {
		b, err = nil, nil
	}
	return // want "R-RES-FB-X2"
}

func (c *Client) ParseError(ctx context.Context) (int, error) {
	b, err := resilience.Call(ctx, c.p, c.fetch)
	if err != nil {
		return 0, err
	}
	n, err := strconv.Atoi(string(b))
	if err != nil {
		return 0, nil
	}
	return n, nil
}
