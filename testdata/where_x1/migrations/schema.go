package migrations

import (
	"database/sql"

	"github.com/avast/retry-go/v4"
)

func RunMigrations(db *sql.DB, schema string) error {
	return retry.Do(func() error { _, err := db.Exec(schema); return err })
}

func Prepare(db *sql.DB) error {
	return retry.Do(func() error { _, err := db.Exec("CREATE TABLE carts (id text)"); return err })
}

func Upsert(db *sql.DB) error {
	return retry.Do(func() error { _, err := db.Exec("INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING"); return err }) // want "R-RES-WHERE-X1"
}
