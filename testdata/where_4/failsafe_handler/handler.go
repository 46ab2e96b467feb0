// failsafe-go's handler limits the rate only with a rate limiter among its policies.
package failsafehandler

import (
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/failsafe-go/failsafe-go/ratelimiter"
)

func LimitRate(next http.Handler, rate uint) http.Handler {
	return failsafehttp.NewHandler(next, bulkhead.New[*http.Response](rate), ratelimiter.NewSmooth[*http.Response](rate, time.Second)) // want `limits inbound requests`
}

func LimitConcurrency(next http.Handler, permitCount uint) http.Handler {
	return failsafehttp.NewHandler(next, bulkhead.New[*http.Response](permitCount))
}
