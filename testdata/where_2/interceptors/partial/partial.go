// The interceptors log and set a timeout, but none is a breaker.

package partial

import (
	"context"
	"time"

	"google.golang.org/grpc"

	"example.com/fixtures/gen/stockpb"
	"example.com/fixtures/where_2/interceptors/grpcx"
)

type Adapter struct{ client stockpb.StockClient }

func New(target string, limit time.Duration) (*Adapter, error) {
	conn, err := grpc.NewClient(target, grpc.WithChainUnaryInterceptor(grpcx.Log, grpcx.Timeout(limit)))
	return &Adapter{client: stockpb.NewStockClient(conn)}, err
}

func (a *Adapter) Item(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	return a.client.GetItem(ctx, in) // want "R-RES-WHERE-2"
}
