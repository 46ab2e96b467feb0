// Hand-written retries and how long they wait.

package loops

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v4"

	"example.com/fixtures/re_x3/loops/pause"
)

type Client struct {
	base     string
	hc       *http.Client
	attempts int
	wait     time.Duration
	delay    func(attempt int) time.Duration
}

func (c *Client) get() error {
	resp, err := c.hc.Get(c.base)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (c *Client) NoPause() (err error) {
	for range c.attempts { // want "R-RES-RE-X3"
		if err = c.get(); err == nil {
			break
		}
	}
	return err
}

func (c *Client) ConfiguredButFlat() (err error) {
	for range c.attempts { // want "R-RES-RE-X3"
		if err = c.get(); err == nil {
			break
		}
		time.Sleep(c.wait)
	}
	return err
}

func (c *Client) FlatSelect(ctx context.Context) error {
	for { // want "R-RES-RE-X3"
		if c.get() == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(500 * time.Millisecond):
		}
	}
}

func (c *Client) FlatHelper(ctx context.Context) error {
	for c.get() != nil { // want "R-RES-RE-X3"
		if err := pause.For(ctx, time.Second); err != nil {
			return err
		}
	}
	return nil
}

func (c *Client) FlatWrapper() error {
	return pause.Flat(c.attempts, c.wait, c.get) // want "R-RES-RE-X3"
}

func (c *Client) DoublingWrapper() error { return pause.Doubling(c.attempts, c.wait, c.get) }

func (c *Client) Linear() (err error) {
	for attempt := 1; attempt <= c.attempts; attempt++ {
		if err = c.get(); err == nil {
			break
		}
		time.Sleep(time.Duration(attempt) * c.wait)
	}
	return err
}

func (c *Client) PowerBeforeAttempt(ctx context.Context) (err error) {
	for attempt := range c.attempts {
		if attempt > 0 {
			if err := pause.For(ctx, c.wait*time.Duration(math.Pow(2, float64(attempt)))); err != nil {
				return err
			}
		}
		if err = c.get(); err == nil {
			break
		}
	}
	return err
}

func (c *Client) Capped() {
	for wait := c.wait; c.get() != nil; wait = min(2*wait, time.Minute) {
		time.Sleep(wait)
	}
}

func (c *Client) Schedule() (err error) {
	for _, wait := range []time.Duration{time.Second, 2 * time.Second, 5 * time.Second} {
		if err = c.get(); err == nil {
			break
		}
		time.Sleep(wait)
	}
	return err
}

func (c *Client) UnknownDelay() (err error) {
	for attempt := range c.attempts {
		if err = c.get(); err == nil {
			break
		}
		time.Sleep(c.delay(attempt))
	}
	return err
}

func (c *Client) SteppedBackOff() {
	b := backoff.NewExponentialBackOff()
	for c.get() != nil {
		time.Sleep(b.NextBackOff())
	}
}

func (c *Client) RetryAfter() error {
	for range c.attempts {
		resp, err := c.hc.Head(c.base)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return err
		}
		seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
		time.Sleep(time.Duration(seconds) * time.Second)
	}
	return errors.New("throttled")
}

func (c *Client) Mirrors(mirrors []string) (resp *http.Response, err error) {
	for _, mirror := range mirrors {
		if resp, err = c.hc.Get(mirror); err == nil {
			break
		}
	}
	return resp, err
}

func (c *Client) EventLoop(ctx context.Context) {
	for ctx.Err() == nil {
		if err := c.get(); err != nil {
			slog.Warn("refresh failed", "err", err)
		}
		time.Sleep(time.Minute)
	}
}

func (c *Client) Pages() error {
	for next := c.base; next != ""; {
		resp, err := c.hc.Head(next)
		if err != nil {
			return err
		}
		next = resp.Header.Get("Next-Page")
	}
	return nil
}
