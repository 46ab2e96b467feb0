// A name or a constant is evidence by its whole words, not by a substring.

package events

import "database/sql"

func RecordEmigration(db *sql.DB, attempts int) (err error) {
	for range attempts { // want "R-RES-WHERE-X1"
		if _, err = db.Exec("insert into events (kind) values (?)", "moved"); err == nil {
			break
		}
	}
	return err
}

func RecordStatus(db *sql.DB, attempts int) (err error) {
	for range attempts { // want "R-RES-WHERE-X1"
		if _, err = db.Exec("insert into events (kind) values (?)", "unblocked"); err == nil {
			break
		}
	}
	return err
}

func RunMigration(db *sql.DB, attempts int) (err error) {
	for range attempts {
		if _, err = db.Exec("insert into events (kind) values (?)", "schema"); err == nil {
			break
		}
	}
	return err
}
