// A type directive decides for that type alone.

package mixed

import (
	"context"
	"net/http"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/stockpb"
)

//reslint:system billing internal
type Billing struct {
	api *billingapi.ClientWithResponses
}

func (b Billing) Send(ctx context.Context, id string) (*http.Response, error) {
	return b.api.SendInvoice(ctx, id) // want "R-RES-WHERE-2"
}

//reslint:system partner external
type Partner struct{ client stockpb.StockClient }

func (p Partner) Item(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	return p.client.GetItem(ctx, in)
}

type Weather struct{}

func (Weather) Today(u string) (*http.Response, error) { return http.Get(u) }
