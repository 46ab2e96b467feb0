// A breaker of failsafe-go 0.6 made for each call.

package feeds

import (
	"net/http"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
)

func download(u string) error {
	resp, err := http.Get(u)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

var shared = circuitbreaker.WithDefaults[any]()

func PerCall(u string) error {
	cb := circuitbreaker.Builder[any]().Build() // want "R-RES-CB-X3"
	return failsafe.Run(func() error { return download(u) }, cb)
}

func Shared(u string) error {
	return failsafe.Run(func() error { return download(u) }, retrypolicy.WithDefaults[any](), shared)
}
