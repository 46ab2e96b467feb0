// Breakers that do not outlive the call that runs them.

package lifetimes

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/sony/gobreaker/v2"
	"google.golang.org/grpc"
)

type Breaker = gobreaker.CircuitBreaker[*http.Response]

type Feed struct {
	hc       *http.Client
	settings gobreaker.Settings
}

func (f *Feed) poll(cb *Breaker, target string) error {
	resp, err := cb.Execute(func() (*http.Response, error) { return f.hc.Get(target) })
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (f *Feed) breaker() *Breaker {
	return gobreaker.NewCircuitBreaker[*http.Response](f.settings)
}

func (f *Feed) ThroughGetter(target string) error {
	return f.poll(f.breaker(), target) // want "R-RES-CB-X3"
}

func (f *Feed) EachTurn(targets <-chan string) {
	for target := range targets {
		cb := gobreaker.NewCircuitBreaker[*http.Response](f.settings) // want "R-RES-CB-X3"
		if err := f.poll(cb, target); err != nil {
			slog.Warn("poll failed", "err", err)
		}
	}
}

func (f *Feed) Handler(target string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		cb := gobreaker.NewCircuitBreaker[*http.Response](f.settings) // want "R-RES-CB-X3"
		if err := f.poll(cb, target); err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	}
}

type overwriting struct {
	hc       *http.Client
	settings gobreaker.Settings
	cb       *Breaker
}

func (o *overwriting) RoundTrip(req *http.Request) (*http.Response, error) {
	o.cb = gobreaker.NewCircuitBreaker[*http.Response](o.settings) // want "R-RES-CB-X3"
	return o.cb.Execute(func() (*http.Response, error) { return o.hc.Transport.RoundTrip(req) })
}

func PerCallInterceptor(st gobreaker.Settings) grpc.UnaryClientInterceptor {
	return func(ctx context.Context, method string, req, reply any, cc *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption) error {
		cb := gobreaker.NewCircuitBreaker[any](st) // want "R-RES-CB-X3"
		_, err := cb.Execute(func() (any, error) { return nil, invoke(ctx, method, req, reply, cc, opts...) })
		return err
	}
}
