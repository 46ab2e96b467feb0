// A gRPC system declared external needs the bulkhead too.

//reslint:system partner external
package partner

import (
	"context"

	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/gen/stockpb"
)

type Adapter struct {
	stock stockpb.StockClient
	cb    *gobreaker.CircuitBreaker[*stockpb.Item]
}

func (a *Adapter) Item(ctx context.Context, sku string) (*stockpb.Item, error) {
	return a.cb.Execute(func() (*stockpb.Item, error) {
		return a.stock.GetItem(ctx, &stockpb.GetItemRequest{Sku: sku}) // want "R-RES-WHERE-1"
	})
}
