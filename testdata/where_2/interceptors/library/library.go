// Both layers come from failsafe's interceptor.

package library

import (
	"context"
	"time"

	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafegrpc"
	"github.com/failsafe-go/failsafe-go/timeout"
	"google.golang.org/grpc"

	"example.com/fixtures/gen/stockpb"
)

type Adapter struct{ client stockpb.StockClient }

func New(target string, limit time.Duration) (*Adapter, error) {
	guard := failsafegrpc.NewUnaryClientInterceptor[any](circuitbreaker.NewWithDefaults[any](), timeout.New[any](limit))
	conn, err := grpc.NewClient(target, grpc.WithUnaryInterceptor(guard))
	return &Adapter{client: stockpb.NewStockClient(conn)}, err
}

func (a *Adapter) Item(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	return a.client.GetItem(ctx, in)
}
