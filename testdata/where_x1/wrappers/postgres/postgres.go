// A concrete type that only runs SQL.

package postgres

import "database/sql"

type Orders struct{ DB *sql.DB }

func (o Orders) Count() (n int, err error) {
	err = o.DB.QueryRow("SELECT count(*) FROM orders").Scan(&n)
	return n, err
}
