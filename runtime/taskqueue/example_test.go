package taskqueue_test

import (
	"context"
	"database/sql"
	"errors"
	"log"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/reslint/reslint/runtime/taskqueue"
)

type Confirmation struct {
	OrderID string `json:"order_id"`
}

const confirmOrder taskqueue.Kind[Confirmation] = "confirm_order"

// The service's own parts.
var (
	pool        *pgxpool.Pool
	sendReceipt func(ctx context.Context, key, orderID string) error
	isSettled   func(ctx context.Context, orderID string) (bool, error)
	sendAlert   func(context.Context, taskqueue.Failure) error
)

func createQueue(ctx context.Context) (*taskqueue.Queue, error) {
	config, err := taskqueue.Load()
	if err != nil {
		return nil, err
	}
	queue, err := taskqueue.New(pool, config, taskqueue.OnFailure(sendAlert))
	if err != nil {
		return nil, err
	}
	err = taskqueue.Handle(queue, confirmOrder, func(ctx context.Context, task taskqueue.Task[Confirmation]) error {
		return sendReceipt(ctx, task.Key, task.Args.OrderID)
	})
	return queue, errors.Join(err, queue.Migrate(ctx))
}

func placeOrder(ctx context.Context, queue *taskqueue.Queue, id string) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "INSERT INTO orders (id) VALUES ($1)", id); err != nil {
			return err
		}
		return taskqueue.Enqueue(ctx, queue, tx, confirmOrder, "confirm-"+id, Confirmation{OrderID: id})
	})
}

func Example() {
	ctx := context.Background()
	queue, err := createQueue(ctx)
	if err != nil {
		log.Fatal(err)
	}
	log.Print(placeOrder(ctx, queue, "42"))
	log.Print(queue.Run(ctx))
}

func pollSettlement(ctx context.Context, task taskqueue.Task[Confirmation]) error {
	settled, err := isSettled(ctx, task.Args.OrderID)
	if err == nil && !settled {
		return taskqueue.NotReady(30*time.Second, task.EnqueuedAt.Add(24*time.Hour))
	}
	return err
}

func ExampleNotReady() {
	queue, err := createQueue(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	log.Print(taskqueue.Handle(queue, "poll_settlement", pollSettlement))
}

const remindCustomer taskqueue.Kind[Confirmation] = "remind_customer"

func scheduleReminder(ctx context.Context, queue *taskqueue.Queue, tx *sql.Tx, id string) error {
	return taskqueue.EnqueueSQL(ctx, queue, tx, remindCustomer, "remind-"+id, Confirmation{OrderID: id},
		taskqueue.WithDelay(24*time.Hour))
}

func ExampleEnqueueSQL() {
	ctx := context.Background()
	queue, err := createQueue(ctx)
	if err != nil {
		log.Fatal(err)
	}
	tx, err := stdlib.OpenDBFromPool(pool).BeginTx(ctx, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := scheduleReminder(ctx, queue, tx, "42"); err != nil {
		log.Fatal(errors.Join(err, tx.Rollback()))
	}
	log.Print(tx.Commit())
}
