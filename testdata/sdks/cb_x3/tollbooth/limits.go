// A limiter that judges one request and is dropped never limits. One that a handler wraps is kept.

package limits

import (
	"net/http"

	"github.com/didip/tollbooth/v8"
)

func IsAllowed(w http.ResponseWriter, r *http.Request, maxRate float64) bool {
	return tollbooth.LimitByRequest(tollbooth.NewLimiter(maxRate, nil), w, r) == nil // want `is created on every call to IsAllowed`
}

func Wrap(next http.Handler, maxRate float64) http.Handler {
	return tollbooth.LimitHandler(tollbooth.NewLimiter(maxRate, nil), next)
}
