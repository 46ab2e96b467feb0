package partner

import (
	"context"
	"database/sql"
	gobreaker1 "github.com/sony/gobreaker"
)

type Orders struct {
	db *sql.DB
	cb *gobreaker1.TwoStepCircuitBreaker
}

func (o *Orders) Drop(ctx context.Context, id string) error {
	done, err := o.cb.Allow() // want "R-RES-WHERE-X1"
	if err != nil {
		return err
	}
	_, err = o.db.ExecContext(ctx, "delete from orders where id=$1", id)
	done(err == nil)
	return err
}
