// A breaker in a transport is on the request path of the handlers that send through it.

package proxy

import (
	"net/http"

	"github.com/sony/gobreaker/v2"
)

type transport struct {
	breaker *gobreaker.CircuitBreaker[*http.Response]
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	return t.breaker.Execute(func() (*http.Response, error) { return http.DefaultTransport.RoundTrip(req) })
}

var client = &http.Client{Transport: &transport{gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: "maps"})}} // want "R-RES-GO-7"

func ServeMap(_ http.ResponseWriter, r *http.Request) {
	if req, err := http.NewRequestWithContext(r.Context(), http.MethodGet, "https://maps.example.com", nil); err == nil {
		_, _ = client.Do(req)
	}
}

type detachedTransport struct {
	breaker *gobreaker.CircuitBreaker[*http.Response]
}

func (t *detachedTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	return t.breaker.Execute(func() (*http.Response, error) { return http.DefaultTransport.RoundTrip(req) })
}

var detachedClient = &http.Client{Transport: &detachedTransport{gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: "tiles"})}}

func ServeTile(http.ResponseWriter, *http.Request) {
	_, _ = detachedClient.Get("https://tiles.example.com")
}
