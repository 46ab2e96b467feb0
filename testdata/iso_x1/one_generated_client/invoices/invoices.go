// One adapter on the billing client.

package invoices

import (
	"context"
	"net/http"

	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/gen/billingapi"
)

type Adapter struct {
	api *billingapi.Client
	cb  *gobreaker.CircuitBreaker[*http.Response]
}

func New(api *billingapi.Client, cb *gobreaker.CircuitBreaker[*http.Response]) *Adapter {
	return &Adapter{api: api, cb: cb}
}

func (a *Adapter) Get(ctx context.Context, id string) (*http.Response, error) {
	return a.cb.Execute(func() (*http.Response, error) { return a.api.GetInvoice(ctx, id) })
}
