// Package port says what the core needs from the world.
package port

import (
	"context"

	"github.com/reslint/reslint/examples/before/internal/adapter/payments/paymentsapi"
	"github.com/reslint/reslint/examples/before/internal/core/domain"
)

type Payments interface {
	Charge(ctx context.Context, order domain.Order) (domain.Status, error)
	SendReceipt(ctx context.Context, orderID, email string) error
	Rate(ctx context.Context, currency string) (*paymentsapi.Rate, error)
}

type Customers interface {
	Email(ctx context.Context, customerID string) (string, error)
}

type OrderRepository interface {
	Save(ctx context.Context, order domain.Order) error
	Find(ctx context.Context, id string) (domain.Order, error)
}
