package taskqueue

import (
	"context"
	"errors"
	"net"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReplicasShareTheWork(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "WORKERS=1")
	for task := range 30 {
		f.enqueueOrder(strconv.Itoa(task), order{})
	}
	started, release := make(chan bool, 30), make(chan bool)
	for range 3 {
		f.newReplica().runHandler(func(context.Context, Task[order]) error {
			started <- true
			<-release
			return nil
		})
	}
	for range 3 {
		receiveValue(t, started)
	}
	close(release)
	f.waitForRowCount(30, `state = 'completed' AND attempt = 1`)
	assert.Len(t, started, 27)
}

func TestStoppingLetsRunningTasksFinish(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "WORKERS=1", "DRAIN_MS=3600000")
	f.enqueueOrder("running", order{})
	f.enqueueOrder("waiting", order{})
	ctx, stop := context.WithCancel(t.Context())
	require.NoError(t, Handle(f.Queue, confirm, func(ctx context.Context, _ Task[order]) error {
		stop()
		_, err := f.pool.Exec(ctx, "SELECT pg_sleep(0.2)")
		return err
	}))
	require.NoError(t, f.Run(ctx))
	rowCount, err := f.countRows(`(state = 'completed' AND args->>'key' = 'running') OR (state = 'available' AND attempt = 0)`)
	require.NoError(t, err)
	assert.Equal(t, 2, rowCount)
}

func TestTaskThatOutlastsTheDrainKeepsItsAttempt(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "MAX_ATTEMPTS=1", "DRAIN_MS=100")
	f.enqueueOrder("k", order{})
	started := make(chan bool, 1)
	stop := f.runHandler(func(ctx context.Context, _ Task[order]) error {
		started <- true
		<-ctx.Done()
		return errors.New("an error that hides its cause")
	})
	receiveValue(t, started)
	stop()
	f.waitForRowCount(1, `state = 'available' AND attempt = 0 AND errors IS NULL`)
}

func TestBlockedHandlerDoesNotDelayTheStop(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "MAX_ATTEMPTS=1", "DRAIN_MS=100")
	f.enqueueOrder("k", order{})
	started := make(chan bool, 1)
	stop := f.runHandler(func(context.Context, Task[order]) error {
		started <- true
		<-t.Context().Done()
		return errors.New("the test has ended")
	})
	receiveValue(t, started)
	stop()
	f.waitForRowCount(1, `state = 'available' AND attempt = 0 AND errors IS NULL`)
}

func TestKindWithItsOwnWorkersIsLimitedAndIsolated(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "WORKERS=3", "TIMEOUT_MS=3600000")
	enqueueTasks(f, export, 20, order{})
	enqueueTasks(f, confirm, 20, order{})
	releases := map[Kind[order]]chan struct{}{export: make(chan struct{}), confirm: make(chan struct{})}
	newBlockingHandler := func(kind Kind[order]) func(context.Context, Task[order]) error {
		return func(context.Context, Task[order]) error {
			<-releases[kind]
			return nil
		}
	}
	require.NoError(t, Handle(f.Queue, export, newBlockingHandler(export), WithWorkers(2)))
	f.runHandler(newBlockingHandler(confirm))
	f.waitForRowCount(3, `kind = 'confirm' AND state = 'running'`)
	close(releases[confirm])
	f.waitForRowCount(20, `kind = 'confirm' AND state = 'completed'`)
	f.waitForRowCount(2, `kind = 'export' AND state = 'running'`)
	close(releases[export])
	f.waitForRowCount(40, `state = 'completed' AND attempt = 1`)
}

func TestMaintenanceRunsWhenKindsHaveTheirOwnWorkers(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	enqueueTasks(f, export, 1, order{})
	enqueueTasks(f, confirm, 1, order{})
	f.execSQL(simulateDeadWorkerSQL + `, attempt = 1`)
	require.NoError(t, Handle(f.Queue, export, returnNil, WithWorkers(1)))
	f.runHandler(returnNil, WithWorkers(1))
	f.waitForRowCount(2, `state = 'completed' AND attempt = 2`)
	assert.NotContains(t, f.logOutput.String(), "unhandled job kind")
}

// faultyConn simulates a database outage once hasOutage is set: writes fail
// with writeErr or, if that is nil, are dropped.
type faultyConn struct {
	net.Conn
	hasOutage *atomic.Bool
	writeErr  error
}

func (c faultyConn) Write(data []byte) (int, error) {
	switch {
	case !c.hasOutage.Load():
		return c.Conn.Write(data)
	case c.writeErr != nil:
		return 0, c.writeErr
	}
	return len(data), nil
}

func TestRunReturnsDuringADatabaseOutage(t *testing.T) {
	t.Parallel()
	for name, writeErr := range map[string]error{"reset": syscall.ECONNRESET, "dropped packets": nil} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const taskCount = 150 // more than River stores in one batch
			f := newFixture(t, "WORKERS=150", "DRAIN_MS=100")
			enqueueTasks(f, confirm, taskCount, order{})

			var hasOutage atomic.Bool
			poolConfig, err := pgxpool.ParseConfig(f.database.URL)
			require.NoError(t, err)
			poolConfig.ConnConfig.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
				conn, err := new(net.Dialer).DialContext(ctx, network, address)
				if err != nil {
					return nil, err
				}
				context.AfterFunc(t.Context(), func() { _ = conn.Close() }) // unblocks pool.Close
				return faultyConn{conn, &hasOutage, writeErr}, nil
			}
			pool, err := pgxpool.NewWithConfig(t.Context(), poolConfig)
			require.NoError(t, err)
			t.Cleanup(pool.Close)
			replica := &fixture{t: t}
			replica.createQueue(pool, f.config)

			release := make(chan struct{})
			stop := replica.runHandler(func(context.Context, Task[order]) error {
				<-release
				return nil
			})
			f.waitForRowCount(taskCount, `state = 'running'`)
			hasOutage.Store(true)
			close(release)
			stop()
			f.waitForRowCount(taskCount, `state = 'running'`) // until a leader rescues them
		})
	}
}
