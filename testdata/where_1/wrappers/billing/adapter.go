// A wrapper in another package gives just the layers that it has.

package billing

import (
	"context"
	"net/http"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/where_1/wrappers/guard"
	"example.com/fixtures/where_1/wrappers/platform"
)

type Adapter struct {
	api    *billingapi.ClientWithResponses
	g      *guard.Guard
	caller platform.Caller[*http.Response]
}

func (a *Adapter) Direct(ctx context.Context, id string) error {
	return a.g.Run(ctx, func(ctx context.Context) error {
		_, err := a.api.SendInvoiceWithResponse(ctx, id)
		return err
	})
}

func (a *Adapter) Generic(ctx context.Context, id string) (*http.Response, error) {
	return guard.Get(ctx, a.g, func(ctx context.Context) (*http.Response, error) { return a.api.GetInvoice(ctx, id) })
}

func (a *Adapter) TwoPackagesAway(ctx context.Context, id string) (*http.Response, error) {
	return a.caller.Call(ctx, func(ctx context.Context) (*http.Response, error) { return a.api.GetInvoice(ctx, id) })
}

func (a *Adapter) MethodValue(ctx context.Context, id string) (*http.Response, error) {
	call := a.caller.Call
	return call(ctx, func(ctx context.Context) (*http.Response, error) { return a.api.GetInvoice(ctx, id) })
}

func (a *Adapter) BreakerOnly(ctx context.Context, id string) error {
	return a.g.Break(func() error {
		_, err := a.api.SendInvoiceWithResponse(ctx, id) // want "R-RES-WHERE-1"
		return err
	})
}

func (a *Adapter) OnlyMeasured(ctx context.Context, id string) error {
	return guard.Timed("send", func() error {
		_, err := a.api.SendInvoiceWithResponse(ctx, id) // want "R-RES-WHERE-1"
		return err
	})
}
