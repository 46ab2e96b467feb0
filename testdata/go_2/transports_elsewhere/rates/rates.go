package rates

import (
	"net/http"

	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/go_2/transports_elsewhere/layers"
)

func Backwards(breaker *gobreaker.CircuitBreaker[*http.Response]) http.RoundTripper {
	return layers.Breaking(layers.Retrying(http.DefaultTransport), breaker) // want "retry runs inside a breaker"
}

func InOrder(breaker *gobreaker.CircuitBreaker[*http.Response]) http.RoundTripper {
	return layers.Retrying(layers.Breaking(http.DefaultTransport, breaker))
}
