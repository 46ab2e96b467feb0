// Adapters on generated clients, with hand-built health probes.

package vendors

import (
	"context"
	"net/http"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/stockpb"
)

type Billing struct {
	api    *billingapi.Client
	client *http.Client
}

func (b Billing) Send(ctx context.Context, id string) (*http.Response, error) {
	return b.api.SendInvoice(ctx, id)
}

func (b Billing) Ping() (*http.Response, error) { return b.client.Head(b.api.Server) }

func (b Billing) Up() (*http.Response, error) { return b.client.Get(b.api.Server + "/healthz") }

type Stock struct{ client stockpb.StockClient }

func (s Stock) Item(ctx context.Context) (*stockpb.Item, error) {
	return s.client.GetItem(ctx, &stockpb.GetItemRequest{})
}

type Forwarding struct{ next http.RoundTripper }

func (f Forwarding) RoundTrip(req *http.Request) (*http.Response, error) {
	return f.next.RoundTrip(req)
}
