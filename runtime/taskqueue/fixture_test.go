package taskqueue

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/internal/metrics/metricstest"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/taskqueue/pgtest"
)

// waitTimeout bounds waits that normally end at once. No passing test reaches it.
const waitTimeout, pollInterval = 3 * time.Minute, 20 * time.Millisecond

type order struct {
	ID    int    `json:"id"`
	Email string `json:"email,omitempty"`
}

const (
	confirm Kind[order] = "confirm"
	export  Kind[order] = "export"
)

// parseSettings turns "WORKERS=1" into RESILIENCE__TASKS__WORKERS=1.
func parseSettings(settings ...string) map[string]string { return parseSection("TASKS", settings) }

func parseSection(section string, settings []string) map[string]string {
	values := map[string]string{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		values["RESILIENCE__"+section+"__"+name] = value
	}
	return values
}

func loadConfig(t testing.TB, settings ...string) Config {
	t.Helper()
	config, err := Load(resilience.FromMap(parseSettings(settings...)))
	require.NoError(t, err)
	return config
}

// fixture is a queue on a database of its own.
type fixture struct {
	*Queue
	t         testing.TB
	database  *pgtest.Database
	alerts    chan Failure
	registry  *prometheus.Registry
	logOutput *logBuffer
}

// newFixture returns a migrated queue.
func newFixture(t testing.TB, settings ...string) *fixture {
	t.Helper()
	config := loadConfig(t, append([]string{"INITIAL_DELAY_MS=100"}, settings...)...)
	f := openFixture(t, pgtest.New(t), config, make(chan Failure, 100))
	require.NoError(t, f.Migrate(t.Context()))
	return f
}

func openFixture(t testing.TB, database *pgtest.Database, config Config, alerts chan Failure) *fixture {
	t.Helper()
	f := &fixture{t: t, database: database, alerts: alerts}
	f.createQueue(database.Pool(t), config)
	return f
}

func (f *fixture) createQueue(pool *pgxpool.Pool, config Config) {
	f.t.Helper()
	f.registry, f.logOutput = prometheus.NewPedanticRegistry(), new(logBuffer)
	var err error
	f.Queue, err = New(pool, config, WithRegisterer(f.registry), WithLogger(slog.New(slog.NewTextHandler(f.logOutput, nil))),
		OnFailure(func(_ context.Context, failure Failure) error {
			f.alerts <- failure
			return nil
		}))
	require.NoError(f.t, err)
}

// newReplica returns another queue on the same database, alerting to the same channel.
func (f *fixture) newReplica() *fixture { return openFixture(f.t, f.database, f.config, f.alerts) }

// newRiverClient returns the client through which River's UI changes tasks.
func (f *fixture) newRiverClient() *riverClient {
	client, err := river.NewClient(riverpgxv5.New(f.pool), f.newRiverConfig())
	require.NoError(f.t, err)
	return client
}

// runHandler is runQueue with handler for the kind confirm.
func (f *fixture) runHandler(handler func(context.Context, Task[order]) error, options ...HandlerOption) (stop func()) {
	require.NoError(f.t, Handle(f.Queue, confirm, handler, options...))
	return f.runQueue()
}

// runQueue runs the queue until stop is called or the test ends.
func (f *fixture) runQueue() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- f.Run(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		assert.NoError(f.t, receiveValue(f.t, done))
	})
	f.t.Cleanup(stop)
	return stop
}

func (f *fixture) enqueueOrder(key string, args order, options ...EnqueueOption) {
	f.t.Helper()
	require.NoError(f.t, pgx.BeginFunc(f.t.Context(), f.pool, func(tx pgx.Tx) error {
		return Enqueue(f.t.Context(), f.Queue, tx, confirm, key, args, options...)
	}))
}

// enqueueTasks stores taskCount tasks with the same args in one transaction.
func enqueueTasks[T any](f *fixture, kind Kind[T], taskCount int, args T) {
	f.t.Helper()
	require.NoError(f.t, pgx.BeginFunc(f.t.Context(), f.pool, func(tx pgx.Tx) (err error) {
		for range taskCount {
			err = errors.Join(err, Enqueue(f.t.Context(), f.Queue, tx, kind, "k", args))
		}
		return err
	}))
}

func (f *fixture) execSQL(statement string) {
	f.t.Helper()
	_, err := f.pool.Exec(f.t.Context(), statement)
	require.NoError(f.t, err)
}

func (f *fixture) countRows(condition string) (rowCount int, err error) {
	err = f.pool.QueryRow(f.t.Context(), "SELECT count(*) FROM taskqueue.river_job WHERE "+condition).Scan(&rowCount)
	return rowCount, err
}

// waitForRowCount waits until exactly expected tasks match condition.
func (f *fixture) waitForRowCount(expected int, condition string) {
	f.t.Helper()
	require.EventuallyWithT(f.t, func(t *assert.CollectT) {
		rowCount, err := f.countRows(condition)
		assert.NoError(t, err)
		assert.Equal(t, expected, rowCount, condition)
	}, waitTimeout, pollInterval)
}

func (f *fixture) waitForLog(expected string) {
	f.t.Helper()
	require.EventuallyWithT(f.t, func(t *assert.CollectT) {
		assert.Contains(t, f.logOutput.String(), expected)
	}, waitTimeout, pollInterval)
}

// readMetric returns the value of a series such as `resilience_task_runs_total{kind="confirm",outcome="error"}`.
func (f *fixture) readMetric(series string) float64 {
	f.t.Helper()
	values := metricstest.GatherPrometheus(f.t, f.registry)
	require.Contains(f.t, values, series)
	return values[series]
}

type logBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *logBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(data)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

func receiveValue[T any](t testing.TB, channel <-chan T) T {
	t.Helper()
	select {
	case value := <-channel:
		return value
	case <-time.After(waitTimeout):
		require.FailNow(t, "no value was received within waitTimeout")
		panic("unreachable")
	}
}

func returnNil(context.Context, Task[order]) error { return nil }

func returnPermanent(context.Context, Task[order]) error {
	return resilience.Permanent(errors.New("invalid order"))
}
