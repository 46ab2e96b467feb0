// A method that overrides one of an embedded generated client must hold no policy.

package billing

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"
	"google.golang.org/grpc"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/shippingapi"
	"example.com/fixtures/gen/stockpb"
	"example.com/fixtures/oas_x1/overrides/guard"
)

type Guarded struct {
	*billingapi.ClientWithResponses
	cb     *gobreaker.CircuitBreaker[*billingapi.GetInvoiceResponse]
	policy *resilience.Policy
}

func (g *Guarded) GetInvoiceWithResponse(ctx context.Context, id string, editors ...billingapi.RequestEditorFn) (*billingapi.GetInvoiceResponse, error) {
	return g.cb.Execute(func() (*billingapi.GetInvoiceResponse, error) { // want "R-RES-OAS-X1"
		return g.ClientWithResponses.GetInvoiceWithResponse(ctx, id, editors...)
	})
}

// DeleteInvoice overrides a method that the client itself gets by embedding.
func (g *Guarded) DeleteInvoice(ctx context.Context, id string, editors ...billingapi.RequestEditorFn) (*http.Response, error) {
	return resilience.Call(ctx, g.policy, func(ctx context.Context) (*http.Response, error) { // want "R-RES-OAS-X1"
		return g.ClientWithResponses.DeleteInvoice(ctx, id, editors...)
	})
}

func (g *Guarded) SendInvoice(ctx context.Context, id string, editors ...billingapi.RequestEditorFn) (*http.Response, error) {
	slog.InfoContext(ctx, "sending", "id", id)
	return g.ClientWithResponses.SendInvoice(ctx, id, editors...)
}

func (g *Guarded) Remind(ctx context.Context, id string) (*http.Response, error) {
	return resilience.Call(ctx, g.policy, func(ctx context.Context) (*http.Response, error) { return g.ClientWithResponses.SendInvoice(ctx, id) })
}

type Parcels struct{ shippingapi.Invoker }

func (p Parcels) GetParcel(ctx context.Context, params shippingapi.GetParcelParams) (shippingapi.GetParcelRes, error) {
	return retry.DoWithData(func() (shippingapi.GetParcelRes, error) { return p.Invoker.GetParcel(ctx, params) }) // want "R-RES-OAS-X1"
}

type Stock struct {
	stockpb.StockClient
	cb *breaker.Breaker
}

func (s Stock) GetItem(ctx context.Context, in *stockpb.GetItemRequest, opts ...grpc.CallOption) (*stockpb.Item, error) {
	return guard.Get(s.cb, func() (*stockpb.Item, error) { return s.StockClient.GetItem(ctx, in, opts...) }) // want "R-RES-OAS-X1"
}
