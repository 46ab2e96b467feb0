// A connection comes from the implementation that the package stores in an interface.

package stock

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"example.com/fixtures/gen/stockpb"
)

type Dialer interface {
	Dial() (*grpc.ClientConn, error)
}

type freshDialer struct{ target string }

func (d freshDialer) Dial() (*grpc.ClientConn, error) {
	return grpc.NewClient(d.target, grpc.WithTransportCredentials(insecure.NewCredentials()))
}

type Stock struct{ fresh, injected Dialer }

func NewStock(target string, injected Dialer) *Stock { return &Stock{freshDialer{target}, injected} }

func (s *Stock) GetFresh(ctx context.Context) (*stockpb.Item, error) {
	conn, err := s.fresh.Dial() // want "R-RES-ISO-1"
	if err != nil {
		return nil, err
	}
	return stockpb.NewStockClient(conn).GetItem(ctx, &stockpb.GetItemRequest{})
}

func (s *Stock) GetInjected(ctx context.Context) (*stockpb.Item, error) {
	conn, err := s.injected.Dial()
	if err != nil {
		return nil, err
	}
	return stockpb.NewStockClient(conn).GetItem(ctx, &stockpb.GetItemRequest{})
}
