package partner

import (
	"context"
	"errors"
	"fmt"
	"math/rand"
	"net/http"
	"strconv"
	"time"
)

var waits = []time.Duration{100 * time.Millisecond, time.Second, 3 * time.Second}

func after(r *http.Response) time.Duration {
	n, err := strconv.Atoi(r.Header.Get("Retry-After"))
	if err != nil {
		return time.Second
	}
	return time.Duration(n) * time.Second
}

type Client struct {
	base string
	hc   *http.Client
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

func (c *Client) A() error {
	for range 3 {
		resp, err := c.hc.Get(c.base)
		if err != nil {
			return err
		}
		if resp.StatusCode != 429 {
			return nil
		}
		time.Sleep(after(resp))
	}
	return errors.New("throttled")
}

func (c *Client) B(ctx context.Context) (err error) {
	for i := range waits {
		if err = c.call(ctx); err == nil {
			break
		}
		time.Sleep(waits[i])
	}
	return
}

func (c *Client) C(ctx context.Context) (err error) {
	for range 3 { // want "R-RES-RE-X3"
		if err = c.call(ctx); err == nil {
			break
		}
		time.Sleep(time.Second + time.Duration(rand.Intn(100))*time.Millisecond)
	}
	return
}

func (c *Client) D(ctx context.Context) (err error) {
	d := time.Second
	grow := func() { d *= 2 }
	for range 3 {
		if err = c.call(ctx); err == nil {
			break
		}
		time.Sleep(d)
		grow()
	}
	return
}

type waiter struct{ d time.Duration }

func (w *waiter) wait() { time.Sleep(w.d); w.d *= 2 }

func (c *Client) E(ctx context.Context) (err error) {
	w := waiter{time.Second}
	for range 3 {
		if err = c.call(ctx); err == nil {
			break
		}
		w.wait()
	}
	return
}
