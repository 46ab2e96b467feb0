package taskqueue

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/reslint/reslint/runtime/taskqueue/internal/argsjson"
)

const (
	maxKeyBytes = 255

	// insertSQL has only text, integer and boolean parameters, which every
	// driver passes unchanged. River's scheduler runs every 5 s, so a task that
	// is due sooner is stored as available, as River does for retries.
	insertSQL = `WITH inserted AS (
			INSERT INTO {schema}.river_job (kind, args, max_attempts, state, scheduled_at)
			SELECT $1::text, $2::text::jsonb, $3::int,
				(CASE WHEN delay > interval '5 seconds' THEN 'scheduled' ELSE 'available' END)::{schema}.river_job_state,
				clock_timestamp() + delay
			FROM (SELECT $4::bigint * interval '1 microsecond' AS delay) AS options)
		SELECT pg_notify($5::text, '{"queue": "default"}') WHERE $6::boolean`
)

// EnqueueOption changes one task as it is stored.
type EnqueueOption func(*enqueueOptions)

type enqueueOptions struct{ delay time.Duration }

// WithDelay makes the task due delay after it is enqueued. A negative delay is
// none, so time.Until of a past time is valid.
func WithDelay(delay time.Duration) EnqueueOption {
	return func(o *enqueueOptions) { o.delay = max(delay, 0) }
}

// Enqueue stores a task in tx, so that it exists exactly when tx commits. Roll
// tx back if it returns an error. It rejects args that a handler would not
// receive unchanged, such as a struct with data in an unexported field.
//
// key is passed to every attempt, for the called system to recognize a repeat.
// Derive it from the business change, as in "confirm-"+orderID. The queue does
// not compare keys: enqueueing one twice makes two tasks.
func Enqueue[T any](ctx context.Context, q *Queue, tx pgx.Tx, kind Kind[T], key string, args T, options ...EnqueueOption) error {
	if tx == nil {
		return newMissingTxError(string(kind))
	}
	return insertTask(ctx, q, tx.Exec, kind, key, args, options)
}

// EnqueueSQL is [Enqueue] for a database/sql transaction on the queue's database, with any PostgreSQL driver.
func EnqueueSQL[T any](ctx context.Context, q *Queue, tx *sql.Tx, kind Kind[T], key string, args T, options ...EnqueueOption) error {
	if tx == nil {
		return newMissingTxError(string(kind))
	}
	return insertTask(ctx, q, tx.ExecContext, kind, key, args, options)
}

func newMissingTxError(kind string) error {
	return fmt.Errorf("taskqueue: enqueueing %s needs a transaction", kind)
}

func insertTask[T, Result any](
	ctx context.Context, q *Queue, execute func(context.Context, string, ...any) (Result, error),
	kind Kind[T], key string, args T, options []EnqueueOption,
) error {
	stored, err := encodeTask(kind, key, args)
	if err != nil {
		return err
	}
	var applied enqueueOptions
	for _, option := range options {
		option(&applied)
	}
	shouldNotify := applied.delay == 0 && q.acquireNotification()
	_, err = execute(ctx, q.expandSchema(insertSQL),
		string(kind), string(stored), q.config.values.MaxAttempts, applied.delay.Microseconds(), q.schema+".river_insert", shouldNotify)
	if err != nil {
		return fmt.Errorf("taskqueue: enqueueing %s: %w", kind, err)
	}
	return nil
}

func encodeTask[T any](kind Kind[T], key string, args T) ([]byte, error) {
	if err := kind.validate(); err != nil {
		return nil, err
	}
	// A key that JSON would alter could collide with another, and one with
	// control characters could never be sent as a header.
	if key == "" || len(key) > maxKeyBytes || !utf8.ValidString(key) || strings.ContainsFunc(key, unicode.IsControl) {
		return nil, fmt.Errorf("taskqueue: the key of %s must be 1 to %d bytes of text without control characters", kind, maxKeyBytes)
	}
	encoded, err := argsjson.Encode(args)
	if err != nil {
		return nil, fmt.Errorf("taskqueue: encoding the arguments of %s: %w", kind, err)
	}
	return json.Marshal(envelope{Version: formatVersion, Key: key, Args: encoded})
}

// acquireNotification allows one NOTIFY per fetchCooldown, since PostgreSQL
// serializes the commits of notifying transactions. Workers also poll each second.
func (q *Queue) acquireNotification() bool {
	now, previous := time.Now(), q.lastNotification.Load()
	if previous != nil && now.Sub(*previous) < fetchCooldown {
		return false
	}
	return q.lastNotification.CompareAndSwap(previous, &now)
}
