// Package memory keeps orders until the process ends.
package memory

import (
	"context"
	"fmt"
	"sync"

	"github.com/reslint/reslint/examples/before/internal/core/domain"
)

type Orders struct {
	byID sync.Map
}

func (o *Orders) Save(_ context.Context, order domain.Order) error {
	o.byID.Store(order.ID, order)
	return nil
}

func (o *Orders) Find(_ context.Context, id string) (domain.Order, error) {
	if order, ok := o.byID.Load(id); ok {
		return order.(domain.Order), nil
	}
	return domain.Order{}, fmt.Errorf("order %q: %w", id, domain.ErrNotFound)
}
