// A gRPC adapter that returns the message.

package warehouse

import (
	"context"

	"example.com/fixtures/gen/stockpb"
)

type Adapter struct{ client stockpb.StockClient }

func (a Adapter) Item(ctx context.Context, sku string) (*stockpb.Item, error) { // want "R-RES-OAS-X3"
	return a.client.GetItem(ctx, &stockpb.GetItemRequest{Sku: sku})
}
