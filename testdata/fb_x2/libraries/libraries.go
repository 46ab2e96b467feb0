// Libraries' own fallbacks, empty and not.

package libraries

import (
	"encoding/json"
	"net/http"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/fallback"
)

type Client struct {
	base string
	hc   *http.Client
	cb   circuitbreaker.CircuitBreaker[int]
	last int
}

func (c *Client) fetch() (n int, err error) {
	resp, err := c.hc.Get(c.base + "/limit")
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	err = json.NewDecoder(resp.Body).Decode(&n)
	return n, err
}

func (c *Client) ZeroResult() (int, error) {
	return failsafe.With[int](fallback.NewWithResult(0), c.cb).Get(c.fetch) // want "R-RES-FB-X2"
}

func (c *Client) ZeroFunc() (int, error) {
	return failsafe.With[int](fallback.NewWithFunc(func(failsafe.Execution[int]) (int, error) { return 0, nil }), c.cb).Get(c.fetch) // want "R-RES-FB-X2"
}

func (c *Client) CachedFunc() (int, error) {
	cached := fallback.NewWithFunc(func(failsafe.Execution[int]) (int, error) { return c.last, nil })
	return failsafe.With[int](cached, c.cb).Get(c.fetch)
}

func (c *Client) ConfiguredResult(limit int) (int, error) {
	return failsafe.With[int](fallback.NewWithResult(limit), c.cb).Get(c.fetch)
}

func (c *Client) OwnError(unavailable error) (int, error) {
	return failsafe.With[int](fallback.NewWithError[int](unavailable), c.cb).Get(c.fetch)
}

func (c *Client) HystrixSwallows(command string) (int, error) {
	var n int
	run := func() (err error) {
		n, err = c.fetch()
		return err
	}
	err := hystrix.Do(command, run, func(error) error { return nil }) // want "R-RES-FB-X2"
	return n, err
}

func (c *Client) HystrixCached(command string) (int, error) {
	var n int
	err := hystrix.Do(command, func() (err error) {
		n, err = c.fetch()
		return err
	}, func(error) error {
		n = c.last
		return nil
	})
	return n, err
}

func (c *Client) HystrixOnlyError(command string) error {
	return hystrix.Do(command, func() error {
		_, err := c.fetch()
		return err
	}, func(error) error { return nil })
}
