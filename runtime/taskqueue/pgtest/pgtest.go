// Package pgtest gives a test an empty database on a real PostgreSQL server.
//
// The server is the one that RESLINT_TEST_DATABASE_URL names, or else a
// throwaway cluster made with the installed binaries. With neither, the test is
// skipped; RESLINT_NO_SKIP=1 turns that skip into a failure.
package pgtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	urlVariable = "RESLINT_TEST_DATABASE_URL"
	installHint = "this test needs PostgreSQL: install its server (apt-get install postgresql, brew install postgresql), " +
		"or set " + urlVariable + " to the postgres:// URL of a user that may create databases"
)

// initdbPatterns are where Debian, Red Hat and Homebrew keep initdb.
var initdbPatterns = []string{"/usr/lib/postgresql/*/bin/initdb", "/usr/pgsql-*/bin/initdb", "/opt/homebrew/opt/postgresql*/bin/initdb"}

// Database is an empty database that is removed when its test ends.
type Database struct {
	URL       string
	interrupt func() error
}

// New makes a database for t alone.
func New(t testing.TB) *Database {
	t.Helper()
	if server := os.Getenv(urlVariable); server != "" {
		return createDatabase(t, server)
	}
	binaries := findBinaries()
	if binaries == "" {
		if os.Getenv("RESLINT_NO_SKIP") == "1" {
			t.Fatal(installHint)
		}
		t.Skip(installHint)
	}
	return startCluster(t, binaries)
}

// Pool opens a connection pool that is closed when t ends.
func (d *Database) Pool(t testing.TB) *pgxpool.Pool {
	t.Helper()
	pool, err := pgxpool.New(context.Background(), d.URL)
	requireNoError(t, err)
	t.Cleanup(pool.Close)
	return pool
}

// Restart crashes a throwaway cluster and waits for it to recover. A server
// that was given by URL is not ours to stop, so there it only cuts every
// connection to this database.
func (d *Database) Restart(t testing.TB) {
	t.Helper()
	requireNoError(t, d.interrupt())
}

func createDatabase(t testing.TB, server string) *Database {
	t.Helper()
	address, err := url.Parse(server)
	if err != nil || !strings.HasPrefix(address.Scheme, "postgres") {
		t.Fatal(urlVariable + " must be a postgres:// URL")
	}
	name := "reslint_test_" + strings.ToLower(rand.Text())
	requireNoError(t, executeSQL(server, "CREATE DATABASE "+name))
	t.Cleanup(func() { requireNoError(t, executeSQL(server, "DROP DATABASE "+name+" WITH (FORCE)")) })

	query := address.Query()
	query.Del("dbname") // it would override the path
	address.Path, address.RawQuery = "/"+name, query.Encode()
	return &Database{URL: address.String(), interrupt: func() error {
		return executeSQL(server, "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = $1 AND usename = current_user", name)
	}}
}

func executeSQL(server, sql string, args ...any) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	_, err = conn.Exec(ctx, sql, args...)
	return err
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("pgtest: %v", err)
	}
}
