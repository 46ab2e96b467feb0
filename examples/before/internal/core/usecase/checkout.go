// Package usecase holds what the shop does.
package usecase

import (
	"context"
	"fmt"
	"log/slog"
	"math"

	"github.com/avast/retry-go/v4"

	"github.com/reslint/reslint/examples/before/internal/adapter/payments/paymentsapi"
	"github.com/reslint/reslint/examples/before/internal/core/domain"
	"github.com/reslint/reslint/examples/before/internal/core/port"
)

type Checkout struct {
	Payments  port.Payments
	Customers port.Customers
	Orders    port.OrderRepository
}

// Place charges the customer and stores the order.
func (c *Checkout) Place(ctx context.Context, id, customerID, sku string) (domain.Order, error) {
	price, ok := domain.Prices[sku]
	if !ok {
		return domain.Order{}, fmt.Errorf("product %q: %w", sku, domain.ErrNotFound)
	}
	email, err := c.Customers.Email(ctx, customerID)
	if err != nil {
		return domain.Order{}, err
	}
	order := domain.Order{ID: id, CustomerID: customerID, AmountCents: price}
	if order.Status, err = c.Payments.Charge(ctx, order); err != nil {
		return domain.Order{}, err
	}
	// The money has moved, so try hard not to lose the order.
	if err := retry.Do(func() error { return c.Orders.Save(ctx, order) }); err != nil {
		return domain.Order{}, err
	}
	if order.Status == domain.Paid {
		go c.confirm(context.WithoutCancel(ctx), order, email)
	}
	return order, nil
}

func (c *Checkout) confirm(ctx context.Context, order domain.Order, email string) {
	err := c.Payments.SendReceipt(ctx, order.ID, email)
	if err == nil {
		order.Status = domain.Confirmed
		err = c.Orders.Save(ctx, order)
	}
	if err != nil {
		slog.Error("order not confirmed", "order", order.ID, "error", err)
	}
}

// Price is a product's price in the cents of another currency.
func (c *Checkout) Price(ctx context.Context, sku, currency string) (int64, error) {
	price, ok := domain.Prices[sku]
	if !ok {
		return 0, fmt.Errorf("product %q: %w", sku, domain.ErrNotFound)
	}
	rate, err := c.Payments.Rate(ctx, currency)
	if err != nil {
		return 0, err
	}
	return convert(price, rate), nil
}

func convert(euroCents int64, rate *paymentsapi.Rate) int64 {
	return int64(math.Round(float64(euroCents) * rate.PerEuro))
}
