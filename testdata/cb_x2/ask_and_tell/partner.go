package partner

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"
)

type Health struct { // want "R-RES-CB-X2"
	mu    sync.Mutex
	open  bool
	errs  int
	since time.Time
}

func (h *Health) Allow() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.open && time.Since(h.since) > time.Minute {
		h.open = false
	}
	return !h.open
}

func (h *Health) Failure() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.errs++
	if h.errs > 5 {
		h.open, h.since = true, time.Now()
	}
}

func (h *Health) Success() { h.errs = 0 }

type Client struct {
	base string
	hc   *http.Client
	h    *Health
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

func (c *Client) Sync(ctx context.Context) error {
	if !c.h.Allow() {
		return errors.New("down")
	}
	err := c.call(ctx)
	if err != nil {
		c.h.Failure()
	} else {
		c.h.Success()
	}
	return err
}
