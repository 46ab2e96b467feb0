package ledger

import (
	"context"
	"example.com/fixtures/where_x1/codes_in_map_other_package/pgerr"
	"github.com/cenkalti/backoff/v4"
	"github.com/jackc/pgx/v5/pgxpool"
)

func Move(ctx context.Context, db *pgxpool.Pool) error {
	return backoff.Retry(func() error {
		_, err := db.Exec(ctx, "update a set n=n+1")
		if err != nil && !pgerr.Again(err) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.NewExponentialBackOff())
}
