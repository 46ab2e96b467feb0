package partner

import (
	"context"
	"database/sql"
	"errors"
	"github.com/avast/retry-go/v4"
)

type OptimisticLockError struct{}

func (OptimisticLockError) Error() string { return "optimistic lock: stale version" }

type Repo interface {
	Save(ctx context.Context) error
}

func A(ctx context.Context, r Repo) error {
	return retry.Do(func() error { return r.Save(ctx) }, retry.RetryIf(func(err error) bool { return errors.As(err, &OptimisticLockError{}) }))
}

func B(ctx context.Context, db *sql.DB) error {
	return retry.Do(func() error { _, err := db.ExecContext(ctx, "update t set n=1"); return err }, retry.RetryIf(func(err error) bool {
		var s interface{ SQLState() string }
		return errors.As(err, &s) && s.SQLState() == "40001"
	}))
}

func C(ctx context.Context, db *sql.DB) error {
	return retry.Do(func() error { _, err := db.ExecContext(ctx, "update t set n=1"); return err }, retry.RetryIf(func(err error) bool { return !errors.Is(err, sql.ErrNoRows) })) // want "R-RES-WHERE-X1"
}
