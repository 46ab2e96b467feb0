// Wrappers around library policies, generic and not.

package guard

import (
	"context"
	"log/slog"
	"time"

	"github.com/sony/gobreaker/v2"
	"golang.org/x/sync/semaphore"
)

type Guard struct {
	cb    *gobreaker.CircuitBreaker[any]
	slots *semaphore.Weighted
	limit time.Duration
}

func (g *Guard) Break(fn func() error) error {
	_, err := g.cb.Execute(func() (any, error) { return nil, fn() })
	return err
}

func (g *Guard) Run(ctx context.Context, fn func(context.Context) error) error {
	if err := g.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer g.slots.Release(1)
	ctx, cancel := context.WithTimeout(ctx, g.limit)
	defer cancel()
	return g.Break(func() error { return fn(ctx) })
}

func Get[T any](ctx context.Context, g *Guard, fn func(context.Context) (T, error)) (out T, err error) {
	err = g.Run(ctx, func(ctx context.Context) (err error) {
		out, err = fn(ctx)
		return err
	})
	return out, err
}

func Timed(name string, fn func() error) error {
	start := time.Now()
	defer func() { slog.Info(name, "took", time.Since(start)) }()
	return fn()
}
