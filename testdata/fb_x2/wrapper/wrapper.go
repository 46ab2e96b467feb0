// A failure from another package's breaker answered with a zero count.

package wrapper

import (
	"context"

	"github.com/sony/gobreaker/v2"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"example.com/fixtures/fb_x2/wrapper/guard"
	"example.com/fixtures/gen/stockpb"
)

func Count(ctx context.Context, cb *gobreaker.CircuitBreaker[*stockpb.Item], api stockpb.StockClient, in *stockpb.GetItemRequest) (int64, error) {
	item, err := guard.Get(cb, func() (*stockpb.Item, error) { return api.GetItem(ctx, in) })
	if status.Code(err) == codes.NotFound {
		return 0, nil
	}
	if err != nil {
		return 0, nil // want "R-RES-FB-X2"
	}
	return item.GetCount(), nil
}
