// Package usecase holds what the shop does. It knows nothing of retries or breakers.
package usecase

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"regexp"

	"github.com/reslint/reslint/examples/after/internal/core/domain"
	"github.com/reslint/reslint/examples/after/internal/core/port"
)

var validID = regexp.MustCompile(`^[\w-]{1,64}$`)

type Checkout struct {
	Payments  port.Payments
	Customers port.Customers
	Orders    port.OrderRepository
	// Queued says that Orders schedules the confirmation of each order it adds.
	Queued bool
}

// Place charges the customer and stores the order. After any error it is safe to
// call again with the same arguments.
func (c *Checkout) Place(ctx context.Context, id, customerID, sku string) (domain.Order, error) {
	if err := checkIDs(id, customerID); err != nil {
		return domain.Order{}, err
	}
	order, err := c.Orders.Find(ctx, id)
	if errors.Is(err, domain.ErrNotFound) {
		order, err = c.pay(ctx, id, customerID, sku)
	}
	if err != nil {
		return domain.Order{}, err
	}
	if order.CustomerID != customerID || order.SKU != sku {
		return domain.Order{}, domain.ErrConflict
	}
	if c.Queued || order.Status == domain.Confirmed {
		return order, nil
	}
	if err := c.Confirm(ctx, order.ReceiptKey(), id); err != nil {
		slog.WarnContext(ctx, "order is paid but not confirmed; placing it again will confirm it", "order", id, "error", err)
		return order, nil
	}
	order.Status = domain.Confirmed
	return order, nil
}

func (c *Checkout) pay(ctx context.Context, id, customerID, sku string) (domain.Order, error) {
	cents, err := getEuroCents(sku)
	if err != nil {
		return domain.Order{}, err
	}
	customer, err := c.Customers.Find(ctx, customerID)
	if err != nil {
		return domain.Order{}, err
	}
	order := domain.Order{ID: id, CustomerID: customerID, Email: customer.Email, SKU: sku, AmountCents: cents, Status: domain.Paid}
	if err := c.Payments.Charge(ctx, order); err != nil {
		return domain.Order{}, err
	}
	// The money has moved, so the order is stored even if the caller has left.
	return order, c.Orders.Add(context.WithoutCancel(ctx), order)
}

// Confirm sends the receipt of a paid order. It is safe to repeat with the same key.
func (c *Checkout) Confirm(ctx context.Context, key, id string) error {
	order, err := c.Orders.Find(ctx, id)
	if err != nil {
		return err
	}
	if err := c.Payments.SendReceipt(ctx, key, order); err != nil {
		return err
	}
	return c.Orders.MarkConfirmed(ctx, id)
}

// Find returns a stored order.
func (c *Checkout) Find(ctx context.Context, id string) (domain.Order, error) {
	if err := checkIDs(id); err != nil {
		return domain.Order{}, err
	}
	return c.Orders.Find(ctx, id)
}

// Price is a product's price in another currency, for display.
func (c *Checkout) Price(ctx context.Context, sku, currency string) (domain.Price, error) {
	cents, err := getEuroCents(sku)
	if err := errors.Join(err, checkIDs(currency)); err != nil {
		return domain.Price{}, err
	}
	rate, err := c.Payments.Rate(ctx, currency)
	if err != nil {
		return domain.Price{}, err
	}
	return domain.Price{Cents: int64(math.Round(float64(cents) * rate.PerEuro)), Stale: rate.Stale}, nil
}

func getEuroCents(sku string) (int64, error) {
	if cents, ok := domain.Prices[sku]; ok {
		return cents, nil
	}
	return 0, fmt.Errorf("product %.64q: %w", sku, domain.ErrNotFound)
}

// checkIDs keeps what goes into paths and headers plain.
func checkIDs(ids ...string) error {
	for _, id := range ids {
		if !validID.MatchString(id) {
			return fmt.Errorf("%w id %.64q: use 1 to 64 letters, digits, - and _", domain.ErrInvalid, id)
		}
	}
	return nil
}
