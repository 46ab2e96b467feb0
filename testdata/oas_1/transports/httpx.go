// Policies that run in a transport.

package httpx

import (
	"log/slog"
	"net/http"

	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/sony/gobreaker/v2"
)

type Guarded struct {
	next http.RoundTripper
	cb   *gobreaker.CircuitBreaker[*http.Response]
}

func (g Guarded) RoundTrip(req *http.Request) (*http.Response, error) {
	return g.cb.Execute(func() (*http.Response, error) { return g.next.RoundTrip(req) }) // want "R-RES-OAS-1"
}

func Failsafe() http.RoundTripper {
	return failsafehttp.NewRoundTripper(nil, circuitbreaker.NewWithDefaults[*http.Response]()) // want "R-RES-OAS-1"
}

type Logged struct{ next http.RoundTripper }

func (l Logged) RoundTrip(req *http.Request) (*http.Response, error) {
	slog.Info("request", "host", req.Host)
	return l.next.RoundTrip(req)
}
