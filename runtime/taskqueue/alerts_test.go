package taskqueue

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFailureQueriesSkipThoseAlreadyAlerted(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.execSQL(`INSERT INTO taskqueue.river_job (kind, args, attempt, max_attempts, state, finalized_at, metadata)
		SELECT 'confirm', '{}', 1, 1, 'discarded', '2026-01-02T10:00:01Z', '{"alert": {"for": "1767348001.000000"}}'
		FROM generate_series(1, 20000); ANALYZE taskqueue.river_job`)
	for _, statement := range []string{requeueSQL, fmt.Sprintf(claimSQL, isNewFailure), fmt.Sprintf(claimSQL, isOverdue)} {
		var plan string
		require.NoError(t, f.pool.QueryRow(t.Context(), "EXPLAIN (FORMAT JSON) "+f.expandSchema(statement)).Scan(&plan))
		assert.Contains(t, plan, alertIndex)
	}
}

func TestFailingAgainAlertsAgain(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.enqueueOrder("k", order{})
	f.runHandler(returnPermanent)
	_, err := f.newRiverClient().JobRetry(t.Context(), receiveValue(t, f.alerts).ID) // as River's UI does
	require.NoError(t, err)
	assert.Equal(t, 2, receiveValue(t, f.alerts).Attempts)
}

func TestAlertIsRepeatedUntilItsHookSucceeds(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.enqueueOrder("k", order{})
	var callCount atomic.Int32
	f.onFailure = func(ctx context.Context, failure Failure) error {
		defer func() { f.alerts <- failure }()
		switch callCount.Add(1) {
		case 1:
			return errors.New("the pager is down")
		case 2:
			panic("nil pager")
		case 3:
			runtime.Goexit()
		}
		return f.Remove(ctx, failure.ID)
	}
	f.runHandler(returnPermanent)
	for range 3 {
		receiveValue(t, f.alerts)
		f.execSQL(`UPDATE taskqueue.river_job SET metadata = jsonb_set(metadata, '{alert,due}', to_jsonb(now()), false)`) // a minute passes
	}
	f.waitForRowCount(0, "true")
	assert.Equal(t, 1.0, f.readMetric(`resilience_task_failures_total{kind="confirm",reason="permanent"}`))
}

func TestDeadWorkersTasksAreRescuedEvenIfTheLeaderLacksTheirKind(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.enqueueOrder("known", order{})
	f.enqueueOrder("newer", order{})
	f.execSQL(`UPDATE taskqueue.river_job SET kind = 'newer' WHERE args->>'key' = 'newer'`)
	f.execSQL(simulateDeadWorkerSQL + `, attempt = 1`)
	f.runHandler(returnNil)

	f.waitForRowCount(1, `kind = 'confirm' AND state = 'completed' AND attempt = 2`)
	f.waitForRowCount(1, `kind = 'newer' AND state = 'available' AND attempt = 1`)
	assert.Empty(t, f.alerts)
}

func TestAlertHookThatOutlastsTheDrainIsCancelledAndStaysDue(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "DRAIN_MS=100")
	f.enqueueOrder("k", order{})
	var hookErr error
	f.onFailure = func(ctx context.Context, failure Failure) error {
		f.alerts <- failure
		<-ctx.Done()
		hookErr = ctx.Err()
		return hookErr
	}
	stop := f.runHandler(returnPermanent)
	receiveValue(t, f.alerts)
	stop()
	assert.ErrorIs(t, hookErr, context.Canceled)
	f.waitForRowCount(1, awaitsAlert)
}
