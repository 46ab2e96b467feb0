// Compile-time numbers in the constructors of failsafe-go 0.6.

package feeds

import (
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
)

func Breaker() circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.Builder[any]().WithFailureThreshold(5).WithDelay(time.Minute).Build() // want "R-RES-CFG-X1"
}

func Bulkhead() bulkhead.Bulkhead[any] {
	return bulkhead.With[any](10) // want "R-RES-CFG-X1"
}

func Retry() retrypolicy.RetryPolicy[*http.Response] {
	return failsafehttp.RetryPolicyBuilder().WithMaxRetries(3).Build() // want "R-RES-CFG-X1"
}

func Configured(size uint) bulkhead.Bulkhead[any] { return bulkhead.Builder[any](size).Build() }
