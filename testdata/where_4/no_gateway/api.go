// With no gateway in front, in-process limits are allowed.

package api

import (
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/httprate"
	"golang.org/x/time/rate"
)

func Middleware(next http.Handler) http.Handler {
	bucket := rate.NewLimiter(100, 10)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !bucket.Allow() {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func Routes(r chi.Router) { r.Use(httprate.LimitByIP(100, time.Minute)) }
