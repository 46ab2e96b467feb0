// The settings make this HTTP system internal.

package rest

import (
	"net/http"
	"time"

	"github.com/sony/gobreaker/v2"
)

type Adapter struct {
	client *http.Client
	cb     *gobreaker.CircuitBreaker[*http.Response]
}

func New(limit time.Duration, cb *gobreaker.CircuitBreaker[*http.Response]) *Adapter {
	return &Adapter{client: &http.Client{Timeout: limit}, cb: cb}
}

func (a *Adapter) Get(u string) (*http.Response, error) {
	return a.cb.Execute(func() (*http.Response, error) { return a.client.Get(u) })
}

func (a *Adapter) List(u string) (*http.Response, error) {
	return a.client.Get(u) // want "R-RES-WHERE-2"
}
