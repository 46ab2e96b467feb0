package taskqueue

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// simulateDeadWorkerSQL makes the tasks look as kill -9 left them, one timeout and a margin ago.
const simulateDeadWorkerSQL = `UPDATE taskqueue.river_job SET state = 'running', attempted_at = now() - interval '71 seconds'`

func TestEveryFailureIsKeptAlertedOnceAndCanBeRetried(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "MAX_ATTEMPTS=2", "POSTPONE_LIMIT_MS=1000")
	type failureSummary struct {
		reason    Reason
		attempts  int
		lastError string
	}
	expected := map[string]failureSummary{
		"permanent": {ReasonPermanent, 1, "mail: no such mailbox"},
		"broken":    {ReasonAttempts, 2, "failure 2"},
		"rejected":  {ReasonAttempts, 2, resilience.ErrOpen.Error()},
		"polled":    {ReasonDeadline, 1, "not ready; the deadline is 2020-01-01T00:00:00Z"},
		"killed":    {ReasonAbandoned, 2, "Stuck job rescued by JobRescuer"},
		"cancelled": {ReasonCancelled, 0, ""},
	}
	f.enqueueOrder("cancelled", order{})
	_, err := f.newRiverClient().JobCancel(t.Context(), 1)
	require.NoError(t, err)
	for key := range expected {
		if key != "cancelled" {
			f.enqueueOrder(key, order{})
		}
	}
	f.execSQL(simulateDeadWorkerSQL + `, attempt = 2 WHERE args->>'key' = 'killed'`)

	var isFixed atomic.Bool
	replicas := []*fixture{f, f.newReplica()}
	for _, replica := range replicas {
		replica.runHandler(func(_ context.Context, task Task[order]) error {
			switch {
			case isFixed.Load():
				return nil
			case task.Key == "permanent":
				return fmt.Errorf("mail: %w", resilience.Permanent(errors.New("no such mailbox")))
			case task.Key == "rejected":
				return resilience.ErrOpen
			case task.Key == "polled":
				return NotReady(time.Second, time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC))
			}
			return fmt.Errorf("failure %d", task.Attempt)
		})
	}

	var alerted []Failure
	actual := map[string]failureSummary{}
	for range expected {
		failure := receiveValue(t, f.alerts)
		alerted = append(alerted, failure)
		actual[failure.Key] = failureSummary{failure.Reason, failure.Attempts, failure.LastError}
	}
	assert.Equal(t, expected, actual)
	f.waitForRowCount(0, awaitsAlert)
	assert.Empty(t, f.alerts)
	for reason, expected := range map[string]float64{"permanent": 1, "attempts": 2, "deadline": 1, "abandoned": 1, "cancelled": 1} {
		for _, replica := range replicas {
			expected -= replica.readMetric(`resilience_task_failures_total{kind="confirm",reason="` + reason + `"}`)
		}
		assert.Zero(t, expected, reason)
	}

	first, err := f.Failed(t.Context(), 0, 4)
	require.NoError(t, err)
	require.Len(t, first, 4)
	rest, err := f.Failed(t.Context(), first[3].ID, 4)
	require.NoError(t, err)
	assert.ElementsMatch(t, alerted, append(first, rest...))

	isFixed.Store(true)
	for _, failure := range alerted {
		require.NoError(t, f.Retry(t.Context(), failure.ID))
	}
	f.waitForRowCount(len(expected), `state = 'completed' AND attempt = 1`)
	assert.ErrorIs(t, f.Retry(t.Context(), alerted[0].ID), ErrNotFailed)
	assert.ErrorIs(t, f.Remove(t.Context(), alerted[0].ID), ErrNotFailed)
}

func TestFailedTasksOutliveTheCleanerUntilRemoved(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, state := range []string{"cancelled", "discarded", "completed"} {
		f.enqueueOrder(state, order{})
	}
	f.execSQL(`UPDATE taskqueue.river_job SET state = (args->>'key')::taskqueue.river_job_state, finalized_at = now() - interval '10 years'`)
	f.runHandler(returnNil)
	f.waitForRowCount(0, `state = 'completed'`)

	failed, err := f.Failed(t.Context(), 0, 10)
	require.NoError(t, err)
	require.Len(t, failed, 2)
	require.NoError(t, f.Remove(t.Context(), failed[0].ID))
	f.waitForRowCount(1, "true")
}

func TestRestartRenewsThePollingDeadline(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.enqueueOrder("Retry", order{})
	f.enqueueOrder("River UI", order{})
	f.execSQL(`UPDATE taskqueue.river_job SET created_at = now() - interval '2 hours'`)
	var mu sync.Mutex
	deadlines := map[string][]time.Time{}
	stop := f.runHandler(func(_ context.Context, task Task[order]) error {
		mu.Lock()
		defer mu.Unlock()
		deadline := task.EnqueuedAt.Add(time.Hour).UTC()
		if deadlines[task.Key] = append(deadlines[task.Key], deadline); len(deadlines[task.Key]) == 4 {
			return nil
		}
		return NotReady(0, deadline)
	})
	for range 2 {
		require.Equal(t, ReasonDeadline, receiveValue(t, f.alerts).Reason)
	}
	require.NoError(t, f.Retry(t.Context(), 1))
	_, err := f.newRiverClient().JobRetry(t.Context(), 2)
	require.NoError(t, err)
	f.waitForRowCount(2, `state = 'completed'`)
	stop()
	for key, polled := range deadlines {
		assert.Len(t, slices.Compact(polled), 2, "%s: the deadline changes once, at the restart", key)
	}
}
