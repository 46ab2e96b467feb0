// Protobuf messages count when the settings say so, but well-known types never do.

package app

import (
	"context"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/types/known/timestamppb"

	"example.com/fixtures/gen/stockpb"
)

type Stock interface {
	Item(ctx context.Context, sku string) (*stockpb.Item, error) // want "R-RES-OAS-X3"
	Availability(sku string) stockpb.Availability                // want "R-RES-OAS-X3"
	Wrapped(sku string) *connect.Response[stockpb.Item]          // want "R-RES-OAS-X3"
	Updated(sku string) *timestamppb.Timestamp
}
