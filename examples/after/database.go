package after

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/reslint/reslint/examples/after/internal/adapter/postgres"
	"github.com/reslint/reslint/examples/after/internal/core/usecase"
	"github.com/reslint/reslint/examples/internal/web"
	"github.com/reslint/reslint/runtime/taskqueue"
)

type database struct{ postgres.Orders }

// openDatabase moves checkout's orders to PostgreSQL, and their confirmation to the task queue.
func openDatabase(ctx context.Context, url string, checkout *usecase.Checkout, registry prometheus.Registerer) (*database, error) {
	pool, err := pgxpool.New(ctx, url)
	if err != nil {
		return nil, err
	}
	queue, err := newQueue(ctx, pool, checkout, registry)
	db := &database{postgres.Orders{Pool: pool, Queue: queue}}
	if err == nil {
		err = db.Migrate(ctx)
	}
	if err != nil {
		pool.Close()
		return nil, err
	}
	checkout.Orders, checkout.Queued = &db.Orders, true
	return db, nil
}

func newQueue(ctx context.Context, pool *pgxpool.Pool, checkout *usecase.Checkout, registry prometheus.Registerer) (*taskqueue.Queue, error) {
	config, err := taskqueue.Load()
	if err != nil {
		return nil, err
	}
	queue, err := taskqueue.New(pool, config, taskqueue.WithRegisterer(registry))
	if err != nil {
		return nil, err
	}
	err = taskqueue.Handle(queue, postgres.ConfirmOrder, func(ctx context.Context, task taskqueue.Task[postgres.Confirmation]) error {
		return checkout.Confirm(ctx, task.Key, task.Args.OrderID)
	})
	if err != nil {
		return nil, err
	}
	return queue, queue.Migrate(ctx)
}

// requireDatabase makes readiness depend on the database too.
func (d *database) requireDatabase(ready http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := d.Pool.Ping(r.Context()); err != nil {
			web.Error(w, http.StatusServiceUnavailable, "the database is down")
			return
		}
		ready.ServeHTTP(w, r)
	})
}
