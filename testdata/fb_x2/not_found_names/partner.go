package partner

import (
	"context"
	"errors"
	"fmt"
	"github.com/sony/gobreaker/v2"
	"io"
	"net/http"
)

type NotFoundError struct{}

func (NotFoundError) Error() string { return "nf" }

var errNoSuchUser = errors.New("no such user")

type Client struct {
	base string
	hc   *http.Client
	cb   *gobreaker.CircuitBreaker[[]byte]
}

func (c *Client) run(ctx context.Context) ([]byte, error) {
	return c.cb.Execute(func() ([]byte, error) {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
		if err != nil {
			return nil, err
		}
		resp, err := c.hc.Do(req)
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		if resp.StatusCode == 404 {
			return nil, errNoSuchUser
		}
		if resp.StatusCode != http.StatusOK {
			return nil, fmt.Errorf("unexpected status %d", resp.StatusCode)
		}
		return io.ReadAll(resp.Body)
	})
}

func (c *Client) A(ctx context.Context) ([]byte, error) {
	b, err := c.run(ctx)
	if err != nil {
		if errors.Is(err, errNoSuchUser) {
			return nil, nil
		}
		return nil, err
	}
	return b, nil
}

func (c *Client) B(ctx context.Context) ([]byte, error) {
	b, err := c.run(ctx)
	if _, ok := errors.AsType[NotFoundError](err); ok {
		return nil, nil
	}
	return b, err
}

func (c *Client) C(ctx context.Context) ([]byte, error) {
	b, err := c.run(ctx)
	if err != nil && !errors.Is(err, errNoSuchUser) {
		return nil, err
	}
	if err != nil {
		return nil, nil
	}
	return b, nil
}
