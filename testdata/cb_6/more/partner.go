package partner

import (
	"context"
	"errors"
	"fmt"
	"github.com/sony/gobreaker/v2"
	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"io"
	"net/http"
)

var ErrDown = errors.New("partner unavailable")

type Error struct {
	Op  string
	Err error
}

func (e Error) Error() string { return e.Op }

func wrap(op string, err error) error {
	if err == nil {
		return nil
	}
	return Error{op, err}
}

func note(op string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", op, err)
}

var refusals = []error{gobreaker.ErrOpenState, gobreaker.ErrTooManyRequests}

type Client struct {
	base string
	hc   *http.Client
	cb   *gobreaker.CircuitBreaker[[]byte]
	s    *semaphore.Weighted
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

func (c *Client) run(ctx context.Context) error {
	_, err := c.cb.Execute(func() ([]byte, error) { return c.fetch(ctx) })
	return err
}

func (c *Client) A(ctx context.Context) error { return wrap("a", c.run(ctx)) }

func (c *Client) B(ctx context.Context) error { // want "R-RES-CB-6"
	return note("b", c.run(ctx))
}

func (c *Client) C(ctx context.Context) error {
	err := c.run(ctx)
	for _, r := range refusals {
		if errors.Is(err, r) {
			return ErrDown
		}
	}
	return err
}

func (c *Client) D(ctx context.Context) error {
	if err := c.run(ctx); err != nil {
		return status.Error(codes.Unavailable, "partner unavailable")
	}
	return nil
}

func (c *Client) E(ctx context.Context) error {
	return c.B(ctx)
}

func (c *Client) G(ctx context.Context) error {
	if !c.s.TryAcquire(1) {
		return ErrDown
	}
	defer c.s.Release(1)
	_, err := c.fetch(ctx)
	return err
}
