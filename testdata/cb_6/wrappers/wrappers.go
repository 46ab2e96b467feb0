// The breaker and the test for its refusal come from another package.

package wrappers

import (
	"context"
	"errors"

	"example.com/fixtures/cb_6/wrappers/guard"
	"example.com/fixtures/gen/stockpb"
)

var ErrUnavailable = errors.New("stock is unavailable")

type Adapter struct {
	api   stockpb.StockClient
	guard *guard.Guard
}

func (a *Adapter) reserve(ctx context.Context, sku string) error {
	_, err := a.api.Reserve(ctx, &stockpb.ReserveRequest{Sku: sku})
	return err
}

func (a *Adapter) Leaks(ctx context.Context, sku string) error { // want "R-RES-CB-6"
	return a.guard.Run(func() error { return a.reserve(ctx, sku) })
}

func (a *Adapter) Tested(ctx context.Context, sku string) error {
	err := a.guard.Run(func() error { return a.reserve(ctx, sku) })
	if guard.Refused(err) {
		return ErrUnavailable
	}
	return err
}

func (a *Adapter) MappedByWrapper(ctx context.Context, sku string) error {
	return a.guard.RunOr(ErrUnavailable, func() error { return a.reserve(ctx, sku) })
}
