package layers

import (
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/sony/gobreaker/v2"
)

type breaking struct {
	next    http.RoundTripper
	breaker *gobreaker.CircuitBreaker[*http.Response]
}

func (t *breaking) RoundTrip(r *http.Request) (*http.Response, error) {
	return t.breaker.Execute(func() (*http.Response, error) { return t.next.RoundTrip(r) })
}

type retrying struct{ next http.RoundTripper }

func (t *retrying) RoundTrip(r *http.Request) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return t.next.RoundTrip(r) })
}

func Breaking(next http.RoundTripper, breaker *gobreaker.CircuitBreaker[*http.Response]) http.RoundTripper {
	return &breaking{next, breaker}
}

func Retrying(next http.RoundTripper) http.RoundTripper { return &retrying{next} }
