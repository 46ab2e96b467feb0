// The protected directive covers its type or function, and nothing else.

package billing

import (
	"context"
	"net/http"

	"example.com/fixtures/gen/billingapi"
)

// Wired is decorated with its policies at start-up.
//
//reslint:protected
type Wired struct {
	api *billingapi.ClientWithResponses
}

func (w *Wired) Send(ctx context.Context, id string) (*http.Response, error) {
	return w.api.SendInvoice(ctx, id)
}

func (w *Wired) Get(ctx context.Context, id string) (*http.Response, error) { return w.get(ctx, id) }

func (w *Wired) get(ctx context.Context, id string) (*http.Response, error) {
	return w.api.GetInvoice(ctx, id)
}

//reslint:protected
func Download(u string) (*http.Response, error) { return http.Get(u) }

type Bare struct {
	api *billingapi.ClientWithResponses
}

func (b *Bare) Send(ctx context.Context, id string) (*http.Response, error) {
	return b.api.SendInvoice(ctx, id) // want "R-RES-WHERE-1"
}
