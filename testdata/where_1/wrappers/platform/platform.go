// A generic type that wraps another package's wrapper.

package platform

import (
	"context"

	"example.com/fixtures/where_1/wrappers/guard"
)

type Caller[T any] struct{ Guard *guard.Guard }

func (c Caller[T]) Call(ctx context.Context, fn func(context.Context) (T, error)) (T, error) {
	return guard.Get(ctx, c.Guard, fn)
}
