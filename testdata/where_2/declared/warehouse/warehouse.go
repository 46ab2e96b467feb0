// A package directive makes a connect system internal.

//reslint:system warehouse internal
package warehouse

import (
	"context"

	"connectrpc.com/connect"

	"example.com/fixtures/gen/stockpb"
	"example.com/fixtures/gen/stockpb/stockpbconnect"
)

func Item(ctx context.Context, client stockpbconnect.StockClient, sku string) error {
	_, err := client.GetItem(ctx, connect.NewRequest(&stockpb.GetItemRequest{Sku: sku})) // want "R-RES-WHERE-2"
	return err
}
