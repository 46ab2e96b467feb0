// gRPC calls are internal: they need a timeout and a breaker, and no bulkhead.

package stock

import (
	"context"
	"time"

	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"
	"google.golang.org/grpc"

	"example.com/fixtures/gen/stockpb"
)

type Adapter struct {
	conn   *grpc.ClientConn
	client stockpb.StockClient
	cb     *gobreaker.CircuitBreaker[*stockpb.Item]
	policy *resilience.Policy
	limit  time.Duration
}

func New(target string, limit time.Duration, policy *resilience.Policy) (*Adapter, error) {
	conn, err := grpc.NewClient(target)
	if err != nil {
		return nil, err
	}
	cb := gobreaker.NewCircuitBreaker[*stockpb.Item](gobreaker.Settings{Name: "stock"})
	return &Adapter{conn: conn, client: stockpb.NewStockClient(conn), cb: cb, policy: policy, limit: limit}, nil
}

func (a *Adapter) Bare(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	return a.client.GetItem(ctx, in) // want "R-RES-WHERE-2"
}

func (a *Adapter) Inline(ctx context.Context, in *stockpb.ReserveRequest) (*stockpb.Reservation, error) {
	return stockpb.NewStockClient(a.conn).Reserve(ctx, in) // want "R-RES-WHERE-2"
}

func (a *Adapter) TimeoutOnly(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	ctx, cancel := context.WithTimeout(ctx, a.limit)
	defer cancel()
	return a.client.GetItem(ctx, in) // want "R-RES-WHERE-2"
}

func (a *Adapter) BreakerOnly(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	return a.cb.Execute(func() (*stockpb.Item, error) {
		return a.client.GetItem(ctx, in) // want "R-RES-WHERE-2"
	})
}

func (a *Adapter) Both(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	ctx, cancel := context.WithTimeout(ctx, a.limit)
	defer cancel()
	return a.cb.Execute(func() (*stockpb.Item, error) { return a.client.GetItem(ctx, in) })
}

func (a *Adapter) Runtime(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	return resilience.CallIdempotent(ctx, a.policy, func(ctx context.Context) (*stockpb.Item, error) { return a.client.GetItem(ctx, in) })
}

func (a *Adapter) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, a.limit)
	defer cancel()
	_, err := a.client.GetItem(ctx, &stockpb.GetItemRequest{})
	return err
}

func (a *Adapter) Close() error { return a.conn.Close() }
