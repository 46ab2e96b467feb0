// Package postgres stores orders, each together with the task that confirms it.
package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/reslint/reslint/examples/after/internal/core/domain"
	"github.com/reslint/reslint/runtime/taskqueue"
)

// Confirmation is the arguments of a ConfirmOrder task.
type Confirmation struct {
	OrderID string `json:"order_id"`
}

const ConfirmOrder taskqueue.Kind[Confirmation] = "confirm_order"

type Orders struct {
	Pool  *pgxpool.Pool
	Queue *taskqueue.Queue
}

// Migrate creates the table. The lock lets replicas start together.
func (o *Orders) Migrate(ctx context.Context) error {
	_, err := o.Pool.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtext('checkout_orders'));
		CREATE TABLE IF NOT EXISTS checkout_orders (
			id text PRIMARY KEY, customer_id text NOT NULL, email text NOT NULL,
			sku text NOT NULL, amount_cents bigint NOT NULL, status text NOT NULL)`)
	return err
}

// Add uses one transaction, so there is never an order without its task, nor a task without its order.
func (o *Orders) Add(ctx context.Context, order domain.Order) error {
	return pgx.BeginFunc(ctx, o.Pool, func(tx pgx.Tx) error {
		added, err := tx.Exec(ctx, `INSERT INTO checkout_orders VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
			order.ID, order.CustomerID, order.Email, order.SKU, order.AmountCents, order.Status)
		if err != nil || added.RowsAffected() == 0 {
			return err
		}
		return taskqueue.Enqueue(ctx, o.Queue, tx, ConfirmOrder, order.ReceiptKey(), Confirmation{OrderID: order.ID})
	})
}

func (o *Orders) Find(ctx context.Context, id string) (domain.Order, error) {
	order := domain.Order{ID: id}
	err := o.Pool.QueryRow(ctx, `SELECT customer_id, email, sku, amount_cents, status FROM checkout_orders WHERE id = $1`, id).
		Scan(&order.CustomerID, &order.Email, &order.SKU, &order.AmountCents, &order.Status)
	if errors.Is(err, pgx.ErrNoRows) {
		err = fmt.Errorf("order %q: %w", id, domain.ErrNotFound)
	}
	return order, err
}

func (o *Orders) MarkConfirmed(ctx context.Context, id string) error {
	_, err := o.Pool.Exec(ctx, `UPDATE checkout_orders SET status = $2 WHERE id = $1`, id, domain.Confirmed)
	return err
}
