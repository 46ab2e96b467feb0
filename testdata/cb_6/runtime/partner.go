package partner

import (
	"context"
	"errors"
	"fmt"
	"github.com/reslint/reslint/runtime/resilience"
	"net/http"
)

var ErrDown = errors.New("partner unavailable")

type PortError struct{ Err error }

func (e *PortError) Error() string { return e.Err.Error() }

type Client struct {
	base string
	hc   *http.Client
	p    *resilience.Policy
}

func (c *Client) call(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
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

func (c *Client) Raw(ctx context.Context) error { // want "R-RES-CB-6"
	return resilience.Do(ctx, c.p, c.call)
}

func (c *Client) Tested(ctx context.Context) error {
	err := resilience.Do(ctx, c.p, c.call)
	if errors.Is(err, resilience.ErrUnavailable) {
		return ErrDown
	}
	return err
}

func (c *Client) Typed(ctx context.Context) error {
	if err := resilience.Do(ctx, c.p, c.call); err != nil {
		return &PortError{err}
	}
	return nil
}

func (c *Client) Sentinel(ctx context.Context) error {
	if err := resilience.Do(ctx, c.p, c.call); err != nil {
		return fmt.Errorf("%w: %v", ErrDown, err)
	}
	return nil
}

func (c *Client) Joined(ctx context.Context) error {
	if err := resilience.Do(ctx, c.p, c.call); err != nil {
		return errors.Join(ErrDown, err)
	}
	return nil
}

func (c *Client) Text(ctx context.Context) error { // want "R-RES-CB-6"
	if err := resilience.Do(ctx, c.p, c.call); err != nil {
		return errors.New("sync: " + err.Error())
	}
	return nil
}

func (c *Client) OtherTest(ctx context.Context) error { // want "R-RES-CB-6"
	err := resilience.Do(ctx, c.p, c.call)
	if errors.Is(err, context.Canceled) {
		return ErrDown
	}
	return err
}
