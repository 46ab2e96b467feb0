// A client that is handed in may have a timeout, but the breaker is still owed.

package orders

import (
	"context"
	"net/http"

	"github.com/eapache/go-resiliency/breaker"

	"example.com/fixtures/gen/stockpb"
)

type Service struct {
	stock stockpb.StockClient
	cb    *breaker.Breaker
}

func New(stock stockpb.StockClient, cb *breaker.Breaker) *Service {
	return &Service{stock: stock, cb: cb}
}

func (s *Service) Reserve(ctx context.Context, sku string) error {
	return s.cb.Run(func() error {
		_, err := s.stock.Reserve(ctx, &stockpb.ReserveRequest{Sku: sku})
		return err
	})
}

func (s *Service) Count(ctx context.Context, sku string) (int64, error) {
	item, err := s.stock.GetItem(ctx, &stockpb.GetItemRequest{Sku: sku}) // want "R-RES-WHERE-2"
	return item.GetCount(), err
}

func Local(ctx context.Context, own stockpb.StockServer) error {
	_, err := own.GetItem(ctx, &stockpb.GetItemRequest{})
	return err
}

func External(u string) (*http.Response, error) { return http.Get(u) }
