// Package callmap has one outbound call for each thing that the map can say.
package callmap

import (
	"context"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/sony/gobreaker/v2"
	"golang.org/x/oauth2"

	"github.com/reslint/reslint/runtime/resilience"
)

type Bank struct {
	client  *http.Client
	breaker *gobreaker.CircuitBreaker[*http.Response]
	slots   chan struct{}
}

func NewBank() *Bank {
	return &Bank{
		client:  &http.Client{Timeout: 2 * time.Second},
		breaker: gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Timeout: 30 * time.Second}),
		slots:   make(chan struct{}, 8),
	}
}

func (b *Bank) Balance(url string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) {
		return b.breaker.Execute(func() (*http.Response, error) {
			b.slots <- struct{}{}
			defer func() { <-b.slots }()
			return b.client.Get(url)
		})
	}, retry.Attempts(3), retry.Delay(time.Second))
}

func (b *Bank) Refund(url string) (*http.Response, error) {
	b.slots <- struct{}{}
	defer func() { <-b.slots }()
	breaker := gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{})
	return breaker.Execute(func() (*http.Response, error) { return b.client.PostForm(url, nil) })
}

func Bare(url string) (*http.Response, error) { return http.Get(url) }

func Configured(policy *resilience.Policy, client *http.Client, req *http.Request) (*http.Response, error) {
	return resilience.CallIdempotent(req.Context(), policy, func(ctx context.Context) (*http.Response, error) {
		return client.Do(req.WithContext(ctx))
	})
}

func Login(ctx context.Context, config *oauth2.Config, code string) (*oauth2.Token, error) {
	return config.Exchange(ctx, code)
}

//reslint:protected
func Meshed(client *http.Client, url string) (*http.Response, error) { return client.Get(url) }

func Ignoring(policy *resilience.Policy, req *http.Request) (*http.Response, error) {
	return resilience.Call(req.Context(), policy, func(context.Context) (*http.Response, error) { return http.DefaultClient.Do(req) })
}
