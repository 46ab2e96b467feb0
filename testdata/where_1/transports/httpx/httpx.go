// Round trippers that forward their request owe nothing themselves.

package httpx

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/sony/gobreaker/v2"
)

type guarded struct {
	next  http.RoundTripper
	cb    *gobreaker.CircuitBreaker[*http.Response]
	slots chan struct{}
}

func (g *guarded) RoundTrip(req *http.Request) (*http.Response, error) {
	g.slots <- struct{}{}
	defer func() { <-g.slots }()
	return g.cb.Execute(func() (*http.Response, error) { return g.next.RoundTrip(req) })
}

func Guarded(name string, size int) http.RoundTripper {
	return &guarded{next: http.DefaultTransport, cb: gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: name}), slots: make(chan struct{}, size)}
}

func NewClient(name string, size int, limit time.Duration) *http.Client {
	return &http.Client{Timeout: limit, Transport: Guarded(name, size)}
}

type Auth struct {
	Token string
	Next  http.RoundTripper
}

func (a Auth) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+a.Token)
	return a.Next.RoundTrip(req)
}

type Func func(*http.Request) (*http.Response, error)

func (f Func) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

func Logged(next http.RoundTripper) http.RoundTripper {
	return Func(func(req *http.Request) (*http.Response, error) {
		slog.Info("request", "host", req.Host)
		return next.RoundTrip(req)
	})
}
