package taskqueue

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

// alertIndex holds only the failures that await their alert, so that looking
// for them costs the same however many failed tasks are kept.
const alertIndex = "taskqueue_alert_due"

// Migrate creates or upgrades the queue's schema and tables. Replicas may call
// it at the same time: an advisory lock serializes them.
func (q *Queue) Migrate(ctx context.Context) error {
	if err := q.migrate(ctx); err != nil {
		return fmt.Errorf("taskqueue: migrating: %w", err)
	}
	return nil
}

func (q *Queue) migrate(ctx context.Context) error {
	pooled, err := q.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	// River's steps cannot share a transaction, so the lock needs a connection
	// of its own: out of the pool, whose size may be 1.
	lock := pooled.Hijack()
	defer func() { _ = lock.Close(context.WithoutCancel(ctx)) }()
	if _, err := lock.Exec(ctx, "BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0"); err != nil {
		return err
	}
	if _, err := lock.Exec(ctx, "SELECT pg_advisory_xact_lock(hashtext('taskqueue'), hashtext($1))", q.schema); err != nil {
		return err
	}

	if err := q.createIfMissing(ctx, "to_regnamespace($1)", q.expandSchema("{schema}"), "CREATE SCHEMA {schema}"); err != nil {
		return err
	}
	migrator, err := q.newMigrator()
	if err != nil {
		return err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	return q.createIfMissing(ctx, "to_regclass($1)", q.expandSchema("{schema}."+alertIndex),
		"CREATE INDEX "+alertIndex+" ON {schema}.river_job (id) WHERE "+awaitsAlert)
}

// createIfMissing replaces IF NOT EXISTS, which takes its locks and requires
// its privileges even when there is nothing to create.
func (q *Queue) createIfMissing(ctx context.Context, lookup, name, create string) error {
	var exists bool
	if err := q.pool.QueryRow(ctx, "SELECT "+lookup+" IS NOT NULL", name).Scan(&exists); err != nil || exists {
		return err
	}
	_, err := q.pool.Exec(ctx, q.expandSchema(create))
	return err
}

func (q *Queue) checkMigrated(ctx context.Context) error {
	migrator, err := q.newMigrator()
	if err != nil {
		return err
	}
	result, err := migrator.Validate(ctx, nil)
	if err == nil && !result.OK {
		err = errors.New("the tables in schema " + q.schema + " are missing or out of date; call Migrate before Run")
	}
	return err
}

func (q *Queue) newMigrator() (*rivermigrate.Migrator[pgx.Tx], error) {
	return rivermigrate.New(riverpgxv5.New(q.pool), &rivermigrate.Config{Schema: q.schema, Logger: q.newRiverLogger()})
}

// expandSchema substitutes the queue's schema into a statement.
func (q *Queue) expandSchema(statement string) string {
	return strings.ReplaceAll(statement, "{schema}", pgx.Identifier{q.schema}.Sanitize())
}
