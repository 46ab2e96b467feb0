// Both layers come from a chain of interceptors.

package chained

import (
	"context"
	"time"

	"github.com/sony/gobreaker/v2"
	"google.golang.org/grpc"

	"example.com/fixtures/gen/stockpb"
	"example.com/fixtures/where_2/interceptors/grpcx"
)

type Adapter struct{ client stockpb.StockClient }

func New(target string, cb *gobreaker.CircuitBreaker[any], limit time.Duration) (*Adapter, error) {
	opts := []grpc.DialOption{grpc.WithUserAgent("shop")}
	opts = append(opts, grpc.WithChainUnaryInterceptor(grpcx.Log, grpcx.Breaker(cb), grpcx.Timeout(limit)))
	conn, err := grpc.NewClient(target, opts...)
	return &Adapter{client: stockpb.NewStockClient(conn)}, err
}

func (a *Adapter) Item(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	return a.client.GetItem(ctx, in)
}
