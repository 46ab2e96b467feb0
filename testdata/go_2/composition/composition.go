// Compositions list the outermost layer first.

package composition

import (
	"net/http"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafegrpc"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/failsafe-go/failsafe-go/fallback"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/failsafe-go/failsafe-go/timeout"
	"google.golang.org/grpc"
)

type Policies struct {
	Retry    retrypolicy.RetryPolicy[*http.Response]
	Breaker  circuitbreaker.CircuitBreaker[*http.Response]
	Bulkhead bulkhead.Bulkhead[*http.Response]
	Timeout  timeout.Timeout[*http.Response]
	Fallback fallback.Fallback[*http.Response]
}

type Executor = failsafe.Executor[*http.Response]

func (p Policies) BreakerFirst() Executor {
	return failsafe.With[*http.Response](p.Breaker, p.Retry, p.Timeout) // want "R-RES-GO-2"
}

func (p Policies) BulkheadFirst() Executor {
	return failsafe.With[*http.Response](p.Fallback, p.Bulkhead, p.Retry) // want "R-RES-GO-2"
}

func (p Policies) Composed() Executor {
	return failsafe.With[*http.Response](p.Breaker).Compose(p.Retry) // want "R-RES-GO-2"
}

func (p Policies) Transport(next http.RoundTripper) http.RoundTripper {
	return failsafehttp.NewRoundTripper(next, p.Breaker, p.Retry) // want "R-RES-GO-2"
}

func Interceptor(cb circuitbreaker.CircuitBreaker[any], again retrypolicy.RetryPolicy[any]) grpc.UnaryClientInterceptor {
	return failsafegrpc.NewUnaryClientInterceptor[any](cb, again) // want "R-RES-GO-2"
}

func (p Policies) Canonical() Executor {
	return failsafe.With[*http.Response](p.Fallback, p.Retry, p.Breaker, p.Bulkhead, p.Timeout)
}

func (p Policies) CanonicalComposed() Executor {
	return failsafe.With[*http.Response](p.Retry).Compose(p.Breaker)
}

func (p Policies) CanonicalTransport(next http.RoundTripper) http.RoundTripper {
	return failsafehttp.NewRoundTripper(next, p.Retry, p.Breaker)
}

func (p Policies) BulkheadOutsideBreaker() Executor {
	return failsafe.With[*http.Response](p.Retry, p.Bulkhead, p.Breaker)
}

func (p Policies) OverallDeadline() Executor {
	return failsafe.With[*http.Response](p.Timeout, p.Retry, p.Breaker)
}
