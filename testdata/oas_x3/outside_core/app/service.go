// Ports live outside core too, where the service's own server types are allowed.

package app

import (
	"context"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/shopserver"
)

type Invoices interface {
	Find(ctx context.Context, id string) (*billingapi.Invoice, error) // want "R-RES-OAS-X3"
	Total(ctx context.Context, id string) (int64, error)
}

type Orders interface {
	Find(ctx context.Context, id string) (shopserver.Order, error)
}

type Store[T any] interface {
	Save(ctx context.Context, v T) error
}
