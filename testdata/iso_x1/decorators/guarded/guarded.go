package guarded

import (
	"net/http"

	"github.com/sony/gobreaker/v2"
)

type Source interface {
	Quote(symbol string) (*http.Response, error)
}

type decorator struct {
	next    Source
	breaker *gobreaker.CircuitBreaker[*http.Response]
}

func New(next Source, breaker *gobreaker.CircuitBreaker[*http.Response]) Source {
	return &decorator{next, breaker}
}

func (d *decorator) Quote(symbol string) (*http.Response, error) {
	return d.breaker.Execute(func() (*http.Response, error) { return d.next.Quote(symbol) })
}
