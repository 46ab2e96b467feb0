package taskqueue

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/taskqueue/internal/argsjson"
)

func TestTaskExistsExactlyWhenItsTransactionCommits(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	errRollback := errors.New("rollback")
	require.ErrorIs(t, pgx.BeginFunc(t.Context(), f.pool, func(tx pgx.Tx) error {
		require.NoError(t, Enqueue(t.Context(), f.Queue, tx, confirm, "rolled-back", order{ID: 1}))
		f.waitForRowCount(0, "true")
		return errRollback
	}), errRollback)
	f.enqueueOrder("committed", order{ID: 2})

	f.waitForRowCount(1, "true")
	f.waitForRowCount(1, `args = '{"version": 1, "key": "committed", "args": {"id": 2}}'`)
}

func TestEnqueueRejectsInvalidInput(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ctx := t.Context()
	require.NoError(t, pgx.BeginFunc(ctx, f.pool, func(tx pgx.Tx) error {
		for _, key := range []string{"", "two\nlines", "\xff", strings.Repeat("k", maxKeyBytes+1)} {
			assert.ErrorContains(t, Enqueue(ctx, f.Queue, tx, confirm, key, order{}), "the key of confirm")
		}
		assert.ErrorContains(t, Enqueue(ctx, f.Queue, tx, Kind[order]("two words"), "k", order{}), `kind "two words"`)
		assert.ErrorContains(t, Enqueue(ctx, f.Queue, tx, Kind[func()]("code"), "k", func() {}), "encoding the arguments")
		assert.ErrorContains(t, Enqueue(ctx, f.Queue, tx, confirm, "k", order{Email: strings.Repeat("x", argsjson.MaxBytes)}), "over the limit")
		assert.ErrorContains(t, Enqueue(ctx, f.Queue, nil, confirm, "k", order{}), "needs a transaction")
		assert.ErrorContains(t, EnqueueSQL(ctx, f.Queue, nil, confirm, "k", order{}), "needs a transaction")

		type unexportedArgs struct{ orderID string }
		assert.ErrorContains(t, Enqueue(ctx, f.Queue, tx, "lossy", "k", unexportedArgs{"7"}), "args.orderID is unexported")
		assert.ErrorContains(t, Enqueue(ctx, f.Queue, tx, "lossy", "k", map[string]any{"id": math.MaxInt64}), "would be rounded")
		assert.ErrorContains(t, Enqueue(ctx, f.Queue, tx, confirm, "k", order{Email: "\x00"}), "U+0000")
		return nil
	}), "no rejection aborts the transaction")
	f.waitForRowCount(0, "true")
}

func TestEnqueueSQLFollowsItsTransactionInEveryQueryMode(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	modes := []string{"cache_statement", "exec", "simple_protocol"}
	args := order{ID: math.MaxInt64, Email: `'); -- \ "$1" {schema}`}
	for _, mode := range modes {
		config, err := pgx.ParseConfig(addURLParameter(t, f.database.URL, "default_query_exec_mode", mode))
		require.NoError(t, err)
		db := stdlib.OpenDB(*config)
		for _, endTransaction := range []func(*sql.Tx) error{(*sql.Tx).Rollback, (*sql.Tx).Commit} {
			tx, err := db.BeginTx(t.Context(), nil)
			require.NoError(t, err)
			require.NoError(t, EnqueueSQL(t.Context(), f.Queue, tx, confirm, mode, args))
			require.NoError(t, endTransaction(tx))
		}
		require.NoError(t, db.Close())
	}
	f.waitForRowCount(len(modes), "true")

	tasks := make(chan Task[order], len(modes))
	f.runHandler(func(_ context.Context, task Task[order]) error {
		tasks <- task
		return nil
	})
	for range modes {
		task := receiveValue(t, tasks)
		assert.Contains(t, modes, task.Key)
		assert.Equal(t, args, task.Args)
	}
}

func addURLParameter(t *testing.T, rawURL, name, value string) string {
	parsed, err := url.Parse(rawURL)
	require.NoError(t, err)
	query := parsed.Query()
	query.Set(name, value)
	parsed.RawQuery = query.Encode()
	return parsed.String()
}

func TestArgumentsSurviveJSONB(t *testing.T) {
	t.Parallel()
	type arguments struct {
		Unsigned uint64
		Floats   []float64
		Ratio    float32
		Bytes    []byte
		Text     string
		At       time.Time
		Generic  map[string]any
	}
	const kind Kind[arguments] = "exact"
	expected := arguments{
		Unsigned: math.MaxUint64, Floats: []float64{0.1, 1e21, math.MaxFloat64, math.SmallestNonzeroFloat64}, Ratio: 1e-7,
		Bytes: []byte{0, 0xff}, Text: "<zoë>\u2028😀", At: time.Date(2026, 1, 2, 3, 4, 5, 6, time.UTC),
		Generic: map[string]any{"": nil, "list": []any{1e30, true}},
	}
	f, received := newFixture(t), make(chan arguments, 1)
	enqueueTasks(f, kind, 1, expected)
	require.NoError(t, Handle(f.Queue, kind, func(_ context.Context, task Task[arguments]) error {
		received <- task.Args
		return nil
	}))
	f.runQueue()
	assert.Equal(t, expected, receiveValue(t, received))
}

func TestDelayedTaskRunsOnlyOnceDue(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, delay := range []time.Duration{-time.Hour, time.Second, 6 * time.Second, 24 * time.Hour} {
		f.enqueueOrder(delay.String(), order{ID: int(delay.Seconds())}, WithDelay(delay))
	}
	f.runHandler(returnNil)
	const dueAt = `created_at + (args#>>'{args,id}')::int * interval '1 second'`
	f.waitForRowCount(3, `state = 'completed' AND attempt = 1 AND attempted_at >= `+dueAt)
	f.waitForRowCount(1, `state = 'scheduled' AND attempt = 0 AND scheduled_at - (`+dueAt+`) BETWEEN interval '0' AND interval '3 minutes'`)
}

// Enqueue writes River's table and notification itself, so this compares both with River's.
func TestEnqueueMatchesRiversInsert(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	listener, err := f.pool.Acquire(t.Context())
	require.NoError(t, err)
	defer listener.Release()
	_, err = listener.Exec(t.Context(), `LISTEN "taskqueue.river_insert"`)
	require.NoError(t, err)
	receivePayload := func() string {
		ctx, cancel := context.WithTimeout(t.Context(), waitTimeout)
		defer cancel()
		notification, err := listener.Conn().WaitForNotification(ctx)
		require.NoError(t, err)
		return notification.Payload
	}

	_, err = f.newRiverClient().Insert(t.Context(), jobArgs{kind: string(confirm)}, &river.InsertOpts{MaxAttempts: defaults.MaxAttempts})
	require.NoError(t, err)
	expectedPayload := receivePayload()
	f.enqueueOrder("k", order{})
	assert.JSONEq(t, expectedPayload, receivePayload())

	rows, err := f.pool.Query(t.Context(), `SELECT to_jsonb(job) - '{id,args,created_at,scheduled_at}'::text[] FROM taskqueue.river_job AS job ORDER BY id`)
	require.NoError(t, err)
	columns, err := pgx.CollectRows(rows, pgx.RowTo[map[string]any])
	require.NoError(t, err)
	assert.Equal(t, columns[0], columns[1])
}
