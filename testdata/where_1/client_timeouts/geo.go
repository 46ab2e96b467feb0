// The timeout may sit on a client that the package makes.

package geo

import (
	"context"
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/gen/billingapi"
)

type Adapter struct {
	literal, assigned, none *http.Client
	rest                    *resty.Client
	api                     *billingapi.ClientWithResponses
	cb                      *gobreaker.CircuitBreaker[any]
	slots                   chan struct{}
}

func New(base string, limit time.Duration, size int) (*Adapter, error) {
	api, err := billingapi.NewClientWithResponses(base, billingapi.WithHTTPClient(&http.Client{Timeout: limit}))
	if err != nil {
		return nil, err
	}
	assigned := new(http.Client)
	assigned.Timeout = limit
	return &Adapter{
		literal:  &http.Client{Timeout: limit},
		assigned: assigned,
		none:     &http.Client{},
		rest:     resty.New().SetBaseURL(base).SetTimeout(limit),
		api:      api,
		cb:       gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Name: "geo"}),
		slots:    make(chan struct{}, size),
	}, nil
}

func (a *Adapter) guard(fn func() (any, error)) (any, error) {
	a.slots <- struct{}{}
	defer func() { <-a.slots }()
	return a.cb.Execute(fn)
}

func (a *Adapter) Literal(u string) (any, error) {
	return a.guard(func() (any, error) { return a.literal.Get(u) })
}

func (a *Adapter) Assigned(u string) (any, error) {
	return a.guard(func() (any, error) { return a.assigned.Get(u) })
}

func (a *Adapter) Resty(u string) (any, error) {
	return a.guard(func() (any, error) { return a.rest.R().Get(u) })
}

func (a *Adapter) Generated(ctx context.Context, id string) (any, error) {
	return a.guard(func() (any, error) { return a.api.GetInvoiceWithResponse(ctx, id) })
}

func (a *Adapter) None(u string) (any, error) {
	return a.guard(func() (any, error) {
		return a.none.Get(u) // want "R-RES-WHERE-1"
	})
}

func (a *Adapter) Default(u string) (any, error) {
	return a.guard(func() (any, error) {
		return http.Get(u) // want "R-RES-WHERE-1"
	})
}
