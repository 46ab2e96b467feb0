// A gRPC server method is a way in.

package gateway

import (
	"context"

	"google.golang.org/grpc"

	"example.com/fixtures/gen/stockpb"
)

type server struct {
	stockpb.UnimplementedStockServer
	upstream stockpb.StockClient
}

func Register(s *grpc.Server, upstream stockpb.StockClient) {
	stockpb.RegisterStockServer(s, &server{upstream: upstream})
}

func (s *server) GetItem(ctx context.Context, in *stockpb.GetItemRequest) (*stockpb.Item, error) {
	return s.upstream.GetItem(ctx, in) // want "R-RES-WHERE-2"
}
