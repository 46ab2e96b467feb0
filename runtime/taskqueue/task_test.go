package taskqueue

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

func TestOpensVersion1Rows(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	version1SQL, err := os.ReadFile("testdata/version1.sql")
	require.NoError(t, err)
	f.execSQL(string(version1SQL))

	failed, err := f.Failed(t.Context(), 0, 10)
	require.NoError(t, err)
	require.Len(t, failed, 1)
	failed[0].FailedAt = failed[0].FailedAt.UTC()
	assert.Equal(t, Failure{
		ID: 102, Kind: "confirm", Key: "confirm-8", Args: []byte(`{"id": 8}`), Attempts: 1,
		Reason: ReasonPermanent, LastError: "no such mailbox", FailedAt: time.Date(2026, 1, 2, 10, 0, 1, 0, time.UTC),
	}, failed[0])
	f.waitForRowCount(0, awaitsAlert)

	tasks := make(chan Task[order], 100)
	f.runHandler(func(_ context.Context, task Task[order]) error {
		task.EnqueuedAt = task.EnqueuedAt.UTC()
		tasks <- task
		return resilience.ErrOpen
	})
	assert.Equal(t, Task[order]{
		ID: 101, Key: "confirm-7", Args: order{7, "zoë@example.com"}, Attempt: 3, EnqueuedAt: time.Date(2026, 1, 2, 10, 0, 0, 0, time.UTC),
	}, receiveValue(t, tasks))
	assert.Equal(t, 4, receiveValue(t, tasks).Attempt, "it has been rejected for longer than POSTPONE_LIMIT_MS")
}

func TestUndecodableTaskIsReportedAndFailsOnlyAfterADay(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.execSQL(`INSERT INTO taskqueue.river_job (kind, max_attempts, args) VALUES
		('confirm', 1, '{"version": 2, "key": "newer", "args": {"id": 1}}'),
		('confirm', 1, '{"version": 1, "key": "retyped", "args": {"id": "secret"}}'),
		('confirm', 1, '{"version": 1, "key": "renamed", "args": {"order_id": 1}}')`)
	neverCalled := func(_ context.Context, task Task[order]) error {
		assert.Fail(t, "the handler received an undecodable task", task.Key)
		return nil
	}
	stop := f.runHandler(neverCalled)
	f.waitForRowCount(3, `(metadata->'snoozes')::int >= 2 AND errors IS NULL`)
	stop()
	f.waitForRowCount(3, `attempt = 0`)
	assert.Equal(t, 3.0, f.readMetric(`resilience_task_queue_depth{kind="confirm",schema="taskqueue",state="undecodable"}`))
	assert.Equal(t, 3, strings.Count(f.logOutput.String(), `level=ERROR msg="task does not decode`), "each is logged once")
	assert.NotContains(t, f.logOutput.String(), "secret")
	assert.Empty(t, f.alerts)

	f.execSQL(`UPDATE taskqueue.river_job SET metadata = jsonb_set(metadata, '{task,undecodable_since}', to_jsonb(now() - interval '25 hours'))`)
	f.newReplica().runHandler(neverCalled)
	expectedErrors := map[string]string{"newer": "stored in format 2", "retyped": `"id" does not fit int`, "renamed": `unknown field "order_id"`}
	for range expectedErrors {
		failure := receiveValue(t, f.alerts)
		assert.Equal(t, ReasonUndecodable, failure.Reason)
		assert.Contains(t, failure.LastError, expectedErrors[failure.Key])
	}
}

func TestRollingDeployDeliversEachTaskToAReplicaThatDecodesIt(t *testing.T) {
	t.Parallel()
	type oldRefund struct {
		Amount int `json:"amount"`
	}
	type newRefund struct {
		AmountCents int `json:"amount_cents"`
	}
	oldReplica, amounts := newFixture(t, "MAX_ATTEMPTS=1", "MAX_DELAY_MS=100"), make(chan int, 2)
	enqueueTasks(oldReplica, "refund", 1, oldRefund{100})
	enqueueTasks(oldReplica, "refund", 1, newRefund{200})

	require.NoError(t, Handle(oldReplica.Queue, "refund", func(_ context.Context, task Task[oldRefund]) error {
		amounts <- task.Args.Amount
		return nil
	}))
	stop := oldReplica.runQueue()
	assert.Equal(t, 100, receiveValue(t, amounts))
	oldReplica.waitForRowCount(1, `metadata#>>'{task,waiting}' LIKE '%unknown field "amount_cents"%'`)
	stop()

	newReplica := oldReplica.newReplica()
	require.NoError(t, Handle(newReplica.Queue, "refund", func(_ context.Context, task Task[newRefund]) error {
		amounts <- task.Args.AmountCents
		return nil
	}))
	newReplica.runQueue()
	assert.Equal(t, 200, receiveValue(t, amounts))
	newReplica.waitForRowCount(2, `state = 'completed' AND attempt = 1 AND errors IS NULL`)
}

func TestIgnoreRemovedFieldsIgnoresOnlyThose(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	enqueueTasks(f, Kind[map[string]int](confirm), 1, map[string]int{"id": 7, "coupon": 1})
	enqueueTasks(f, Kind[map[string]int](confirm), 1, map[string]int{"order_id": 8, "coupon": 1})
	received := make(chan order, 2)
	f.runHandler(func(_ context.Context, task Task[order]) error {
		received <- task.Args
		return nil
	}, IgnoreRemovedFields("coupon"))
	assert.Equal(t, order{ID: 7}, receiveValue(t, received))
	f.waitForRowCount(1, `metadata#>>'{task,waiting}' LIKE '%unknown field "order_id"%'`)
	assert.Empty(t, received)
}
