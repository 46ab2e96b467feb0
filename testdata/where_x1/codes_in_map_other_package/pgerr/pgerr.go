package pgerr

import (
	"errors"
	"github.com/jackc/pgx/v5/pgconn"
)

var transient = map[string]bool{"40001": true, "40P01": true}

func Again(err error) bool { var pg *pgconn.PgError; return errors.As(err, &pg) && transient[pg.Code] }
