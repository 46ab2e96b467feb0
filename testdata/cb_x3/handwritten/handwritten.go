// A hand-written breaker is as useless per call as a library's.

package handwritten

import (
	"errors"
	"net/http"
	"time"
)

type Circuit struct {
	open      bool
	failures  int
	threshold int
	reopenAt  time.Time
}

func NewCircuit(threshold int) *Circuit { return &Circuit{threshold: threshold} }

func (c *Circuit) Do(fn func() error) error {
	if c.open && time.Now().Before(c.reopenAt) {
		return errors.New("circuit is open")
	}
	if err := fn(); err != nil {
		if c.failures++; c.failures >= c.threshold {
			c.open, c.reopenAt = true, time.Now().Add(time.Minute)
		}
		return err
	}
	c.open, c.failures = false, 0
	return nil
}

type Client struct {
	base      string
	hc        *http.Client
	threshold int
	circuit   *Circuit
}

func New(base string, hc *http.Client, threshold int) *Client {
	return &Client{base: base, hc: hc, threshold: threshold, circuit: NewCircuit(threshold)}
}

func (c *Client) get() error {
	_, err := c.hc.Head(c.base)
	return err
}

func (c *Client) PerCall() error {
	circuit := NewCircuit(c.threshold) // want "R-RES-CB-X3"
	return circuit.Do(c.get)
}

func (c *Client) Kept() error { return c.circuit.Do(c.get) }
