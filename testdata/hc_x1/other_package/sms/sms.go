// An adapter with a live probe and a cached one.

package sms

import (
	"net/http"
	"sync"
	"time"
)

type Client struct {
	base string
	hc   *http.Client

	mu      sync.Mutex
	expires time.Time
	last    error
}

func (c *Client) Ping() error {
	_, err := c.hc.Head(c.base + "/ping")
	return err
}

func (c *Client) Status() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Now().Before(c.expires) {
		return c.last
	}
	c.last, c.expires = c.Ping(), time.Now().Add(time.Minute)
	return c.last
}
