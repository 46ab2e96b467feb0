// Package memory keeps orders until the process ends, for running without a database.
package memory

import (
	"context"
	"fmt"
	"sync"

	"github.com/reslint/reslint/examples/after/internal/core/domain"
)

type Orders struct {
	byID sync.Map
}

func (o *Orders) Add(_ context.Context, order domain.Order) error {
	o.byID.LoadOrStore(order.ID, order)
	return nil
}

func (o *Orders) MarkConfirmed(ctx context.Context, id string) error {
	order, err := o.Find(ctx, id)
	if err == nil {
		order.Status = domain.Confirmed
		o.byID.Store(id, order)
	}
	return err
}

func (o *Orders) Find(_ context.Context, id string) (domain.Order, error) {
	order, ok := o.byID.Load(id)
	if !ok {
		return domain.Order{}, fmt.Errorf("order %q: %w", id, domain.ErrNotFound)
	}
	return order.(domain.Order), nil
}
