// failsafe-go's stateful policies must last; its executors, retries and timeouts need not.

package libraries

import (
	"net/http"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/failsafe-go/failsafe-go/ratelimiter"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/failsafe-go/failsafe-go/timeout"
)

func (c *Client) DefaultBreaker() error {
	cb := circuitbreaker.NewWithDefaults[any]() // want "R-RES-CB-X3"
	return failsafe.With[any](cb).Run(c.refresh)
}

func (c *Client) BuiltBreaker() error {
	cb := circuitbreaker.NewBuilder[any]().WithDelay(c.window).Build() // want "R-RES-CB-X3"
	return failsafe.With[any](cb).Run(c.refresh)
}

func (c *Client) SharedBuilder(b circuitbreaker.Builder[any]) error {
	cb := b.Build() // want "R-RES-CB-X3"
	return failsafe.With[any](cb).Run(c.refresh)
}

func (c *Client) Bulkhead() error {
	bh := bulkhead.New[any](c.slots) // want "R-RES-CB-X3"
	return failsafe.With[any](bh).Run(c.refresh)
}

func (c *Client) Limiter() error {
	rl := ratelimiter.NewBursty[any](c.slots, c.window) // want "R-RES-CB-X3"
	return failsafe.With[any](rl).Run(c.refresh)
}

func (c *Client) InTransport() (*http.Response, error) {
	cb := circuitbreaker.NewWithDefaults[*http.Response]() // want "R-RES-CB-X3"
	hc := &http.Client{Transport: failsafehttp.NewRoundTripper(c.hc.Transport, cb)}
	return hc.Get(c.base)
}

func (c *Client) Stateless(shared circuitbreaker.CircuitBreaker[any]) error {
	again := retrypolicy.NewWithDefaults[any]()
	limit := timeout.New[any](c.window)
	return failsafe.With[any](again, shared, limit).Run(c.refresh)
}
