package taskqueue

import (
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/taskqueue/pgtest"
)

func TestReplicasMigrateTogetherOnOneConnectionEach(t *testing.T) {
	t.Parallel()
	database := pgtest.New(t)
	var replicas sync.WaitGroup
	for range 8 {
		config, err := pgxpool.ParseConfig(database.URL)
		require.NoError(t, err)
		config.MaxConns = 1
		pool, err := pgxpool.NewWithConfig(t.Context(), config)
		require.NoError(t, err)
		t.Cleanup(pool.Close)
		queue, err := New(pool, loadConfig(t), WithSchema("Shop"))
		require.NoError(t, err)
		replicas.Go(func() {
			assert.NoError(t, queue.Migrate(t.Context()))
			assert.NoError(t, pgx.BeginFunc(t.Context(), pool, func(tx pgx.Tx) error {
				return Enqueue(t.Context(), queue, tx, confirm, "k", order{})
			}))
		})
	}
	replicas.Wait()
	var taskCount int
	require.NoError(t, database.Pool(t).QueryRow(t.Context(), `SELECT count(*) FROM "Shop".river_job`).Scan(&taskCount))
	assert.Equal(t, 8, taskCount)
}

func TestMisuseGetsAClearError(t *testing.T) {
	t.Parallel()
	f := openFixture(t, pgtest.New(t), loadConfig(t), nil)
	_, err := New(f.pool, Config{})
	assert.ErrorContains(t, err, "not loaded")
	_, err = New(nil, f.config)
	assert.ErrorContains(t, err, "must not be nil")
	_, err = New(f.pool, f.config, WithSchema("two words"))
	assert.ErrorContains(t, err, "Schema name")
	_, err = f.Failed(t.Context(), 0, 0)
	assert.ErrorContains(t, err, "1 or more")

	assert.ErrorContains(t, f.Run(t.Context()), "call Handle before Run")
	assert.ErrorContains(t, Handle(f.Queue, confirm, nil), "is nil")
	assert.ErrorContains(t, Handle(f.Queue, confirm, returnNil, WithWorkers(0)), "workerCount is 0")
	require.NoError(t, Handle(f.Queue, Kind[order]("other"), returnNil))
	assert.ErrorContains(t, Handle(f.Queue, Kind[order]("other"), returnNil), "already has a handler")
	assert.ErrorContains(t, f.Run(t.Context()), "call Migrate before Run")

	require.NoError(t, f.Migrate(t.Context()))
	f.enqueueOrder("k", order{})
	f.runHandler(returnNil)
	f.waitForRowCount(1, `state = 'completed'`)
	assert.ErrorContains(t, Handle(f.Queue, Kind[order]("late"), returnNil), "too late")
	assert.ErrorContains(t, f.Run(t.Context()), "already been run")
}
