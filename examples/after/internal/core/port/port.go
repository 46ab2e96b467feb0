// Package port says what the core needs from the world, in the core's own types.
package port

import (
	"context"
	"errors"

	"github.com/reslint/reslint/examples/after/internal/core/domain"
)

var (
	// ErrUnavailable means that no request was sent, so nothing happened.
	ErrUnavailable = errors.New("system unavailable")
	// ErrFailed means that no usable response arrived. The operation may have been done.
	ErrFailed = errors.New("system failed")
)

type Payments interface {
	// Charge takes the order's amount, once however often it is called.
	Charge(ctx context.Context, order domain.Order) error
	// SendReceipt sends one receipt for each key.
	SendReceipt(ctx context.Context, key string, order domain.Order) error
	Rate(ctx context.Context, currency string) (domain.Rate, error)
}

type Customers interface {
	Find(ctx context.Context, id string) (domain.Customer, error)
}

type OrderRepository interface {
	// Add stores a paid order, unless its id is taken.
	Add(ctx context.Context, order domain.Order) error
	Find(ctx context.Context, id string) (domain.Order, error)
	MarkConfirmed(ctx context.Context, id string) error
}
