// A failsafe-go breaker can judge the status in its predicate.

package statuses

import (
	"net/http"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
)

var (
	blind   = circuitbreaker.NewWithDefaults[*http.Response]()
	sighted = circuitbreaker.NewBuilder[*http.Response]().HandleIf(serverFault).Build()
)

func serverFault(resp *http.Response, err error) bool {
	return err != nil || resp.StatusCode >= http.StatusInternalServerError
}

func (c *Client) head() (*http.Response, error) { return c.hc.Head(c.base) }

func (c *Client) NoPredicate() (*http.Response, error) {
	return failsafe.With[*http.Response](blind).Get(c.head) // want "R-RES-GO-5"
}

func (c *Client) Predicate() (*http.Response, error) {
	return failsafe.With[*http.Response](sighted).Get(c.head)
}
