// A client that calls a server in the same process sends nothing.

package shop

import (
	"context"
	"errors"

	"google.golang.org/grpc"

	"example.com/fixtures/gen/stockpb"
)

type directClient struct {
	server stockpb.StockServer
}

func (c directClient) GetItem(ctx context.Context, in *stockpb.GetItemRequest, _ ...grpc.CallOption) (*stockpb.Item, error) {
	return c.server.GetItem(ctx, in)
}

func (c directClient) Reserve(ctx context.Context, in *stockpb.ReserveRequest, _ ...grpc.CallOption) (*stockpb.Reservation, error) {
	return c.server.Reserve(ctx, in)
}

func (directClient) WatchItem(context.Context, *stockpb.GetItemRequest, ...grpc.CallOption) (grpc.ServerStreamingClient[stockpb.Item], error) {
	return nil, errors.ErrUnsupported
}

type Shop struct{ local, either stockpb.StockClient }

func NewShop(server stockpb.StockServer, conn *grpc.ClientConn) *Shop {
	shop := &Shop{local: directClient{server}, either: directClient{server}}
	if conn != nil {
		shop.either = stockpb.NewStockClient(conn)
	}
	return shop
}

func (s *Shop) GetLocal(ctx context.Context) (*stockpb.Item, error) {
	return s.local.GetItem(ctx, &stockpb.GetItemRequest{})
}

func (s *Shop) GetEither(ctx context.Context) (*stockpb.Item, error) {
	return s.either.GetItem(ctx, &stockpb.GetItemRequest{}) // want "R-RES-WHERE-2"
}
