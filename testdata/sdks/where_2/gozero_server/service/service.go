// Package service calls a client that main supplies.
package service

import (
	"context"

	"example.com/sdks/gen/stock"
	"example.com/sdks/where_2/gozero_server/wrapper"
)

type Server struct{ Stock wrapper.Stock }

func (s *Server) CountItems(ctx context.Context, query *stock.Query) (*stock.Item, error) {
	return s.Stock.GetItem(ctx, query)
}
