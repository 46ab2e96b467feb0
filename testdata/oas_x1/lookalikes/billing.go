// A named field, a policy transport, an embedded server and an embedded hand-written type.

package billing

import (
	"context"
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/stockpb"
)

type Adapter struct {
	api *billingapi.Client
	cb  *gobreaker.CircuitBreaker[*http.Response]
}

func (a *Adapter) GetInvoice(ctx context.Context, id string) (*http.Response, error) {
	return a.cb.Execute(func() (*http.Response, error) { return a.api.GetInvoice(ctx, id) })
}

func NewClient(base string) (*billingapi.Client, error) {
	transport := failsafehttp.NewRoundTripper(nil, circuitbreaker.NewWithDefaults[*http.Response]())
	return billingapi.NewClient(base, billingapi.WithHTTPClient(&http.Client{Transport: transport}))
}

type Retrying struct{ *Adapter }

func (r Retrying) GetInvoice(ctx context.Context, id string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return r.Adapter.GetInvoice(ctx, id) })
}

type Server struct {
	stockpb.UnimplementedStockServer
	upstream stockpb.StockClient
}

func (s *Server) GetItem(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	return retry.DoWithData(func() (*stockpb.Item, error) { return s.upstream.GetItem(ctx, in) })
}
