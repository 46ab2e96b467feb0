package taskqueue

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/riverqueue/river/rivertype"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

func TestErrorsPanicsAndTimeoutsUseAttemptsAndKeepTheKey(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "TIMEOUT_MS=1000")
	f.enqueueOrder("k", order{ID: 7})
	seen := make(chan string, 10)
	f.runHandler(func(ctx context.Context, task Task[order]) error {
		seen <- fmt.Sprintf("%d %s %d", task.Attempt, task.Key, task.Args.ID)
		switch task.Attempt {
		case 1:
			return errors.New("binary \x00\xff" + strings.Repeat("x", 2*maxErrorBytes))
		case 2:
			panic("boom \x00")
		case 3:
			<-ctx.Done()
			return ctx.Err()
		}
		return nil
	})
	for attempt := 1; attempt <= 4; attempt++ {
		assert.Equal(t, fmt.Sprintf("%d k 7", attempt), receiveValue(t, seen))
	}
	f.waitForRowCount(1, `state = 'completed' AND errors[1]->>'error' LIKE 'binary %' AND length(errors[1]->>'error') <= 4096
		AND errors[2]->>'error' LIKE 'panic: boom%worker_test.go%' AND errors[3]->>'error' = 'context deadline exceeded'`)
	assert.Empty(t, f.alerts)
	assert.Equal(t, 3.0, f.readMetric(`resilience_task_runs_total{kind="confirm",outcome="error"}`))
}

func TestRetryWaitsForTheConfiguredDelay(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "INITIAL_DELAY_MS=3600000")
	f.enqueueOrder("k", order{})
	f.runHandler(func(context.Context, Task[order]) error { return errors.New("down") })
	f.waitForRowCount(1, `state = 'retryable' AND scheduled_at - attempted_at BETWEEN interval '29 minutes' AND interval '65 minutes'`)
}

func TestRetryAfterIsHonoredAndSecretsAreNotStored(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.enqueueOrder("k", order{})
	f.runHandler(func(context.Context, Task[order]) error {
		return fmt.Errorf("get https://mail.example/send?token=secret: %w", &resilience.StatusError{Code: 429, RetryAfter: 20 * time.Minute})
	})
	f.waitForRowCount(1, `scheduled_at - attempted_at BETWEEN interval '19 minutes' AND interval '25 minutes'
		AND errors[1]->>'error' LIKE 'get https://mail.example%status 429%' AND errors::text NOT LIKE '%secret%'`)
}

// newMailPolicy takes settings such as "CB__MODE=open".
func newMailPolicy(t *testing.T, settings ...string) *resilience.Policy {
	systems, err := resilience.Load[struct{ Mail resilience.Config }](resilience.FromMap(parseSection("MAIL", settings)))
	require.NoError(t, err)
	policy, err := resilience.New(systems.Mail)
	require.NoError(t, err)
	return policy
}

func TestPollingUsesNoAttempt(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "MAX_ATTEMPTS=1")
	f.enqueueOrder("k", order{})
	var polls atomic.Int32
	f.runHandler(func(_ context.Context, task Task[order]) error {
		if polls.Add(1) < 3 {
			return NotReady(0, task.EnqueuedAt.Add(time.Hour))
		}
		return nil
	})
	f.waitForRowCount(1, `state = 'completed' AND attempt = 1`)
	assert.EqualValues(t, 3, polls.Load())
}

func TestBlockedAndExitingHandlersReleaseTheirWorker(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "WORKERS=1", "TIMEOUT_MS=50", "MAX_ATTEMPTS=1")
	for _, key := range []string{"blocked", "exiting", "healthy"} {
		f.enqueueOrder(key, order{})
	}
	f.runHandler(func(_ context.Context, task Task[order]) error {
		switch task.Key {
		case "blocked":
			<-t.Context().Done()
			return errors.New("the test has ended")
		case "exiting":
			runtime.Goexit()
		}
		return nil
	})
	f.waitForRowCount(1, `state = 'completed' AND args->>'key' = 'healthy'`)

	failures := map[string]Failure{}
	for range 2 {
		failure := receiveValue(t, f.alerts)
		failures[failure.Key] = failure
	}
	assert.Equal(t, ReasonAbandoned, failures["blocked"].Reason)
	assert.Equal(t, ReasonAttempts, failures["exiting"].Reason)
	assert.Regexp(t, `(?s)^runtime.Goexit was called.*worker_test.go`, failures["exiting"].LastError)
	assert.Equal(t, 1.0, f.readMetric(`resilience_task_runs_total{kind="confirm",outcome="abandoned"}`))
}

func TestLateSuccessCompletesTheTask(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "TIMEOUT_MS=50", "INITIAL_DELAY_MS=3600000")
	f.enqueueOrder("k", order{})
	unblock := make(chan struct{})
	f.runHandler(func(context.Context, Task[order]) error {
		<-unblock
		return nil
	})
	f.waitForRowCount(1, `state = 'retryable'`)
	close(unblock)
	f.waitForRowCount(1, `state = 'completed' AND attempt = 1`)
}

func TestSupersededAttemptDoesNotOverwriteALaterOne(t *testing.T) {
	t.Parallel()
	first := newFixture(t, "WORKERS=1", "TIMEOUT_MS=3600000", "MAX_ATTEMPTS=2")
	first.enqueueOrder("k", order{})
	attempts := make(chan *rivertype.JobRow)
	runUntilResult := func(replica *fixture) (results chan error, stop func()) {
		results = make(chan error)
		return results, replica.runHandler(func(ctx context.Context, task Task[order]) error {
			row, err := replica.newRiverClient().JobGet(ctx, task.ID)
			assert.NoError(t, err)
			attempts <- row
			return <-results
		})
	}
	firstResults, stopFirst := runUntilResult(first)
	superseded := receiveValue(t, attempts)
	first.execSQL(`UPDATE taskqueue.river_job SET state = 'available'`) // as after a rescue
	secondResults, _ := runUntilResult(first.newReplica())
	receiveValue(t, attempts)

	firstResults <- nil
	stopFirst()
	first.workers[string(confirm)].completeAbandoned(t.Context(), superseded)
	secondResults <- errors.New("the second attempt failed")
	assert.Equal(t, "the second attempt failed", receiveValue(t, first.alerts).LastError)
}

func TestLeaderRescuesByTheTimeoutOfTheClaimingReplica(t *testing.T) {
	t.Parallel()
	leader := newFixture(t)
	slowReplica := openFixture(t, leader.database, loadConfig(t, "TIMEOUT_MS=3600000"), nil)
	leader.enqueueOrder("dead", order{})
	leader.enqueueOrder("slow", order{})
	leader.execSQL(simulateDeadWorkerSQL + `, attempt = 1`)
	_, err := leader.pool.Exec(t.Context(),
		`UPDATE taskqueue.river_job SET attempted_by = ARRAY[$1] WHERE args->>'key' = 'slow'`, slowReplica.newRiverClient().ID())
	require.NoError(t, err)

	leader.runHandler(returnNil)
	leader.waitForRowCount(1, `args->>'key' = 'dead' AND state = 'completed'`)
	leader.waitForRowCount(1, `args->>'key' = 'slow' AND state = 'running' AND attempt = 1`)
}

func TestRejectionUsesNoAttemptHoweverItsErrorIsMapped(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "MAX_ATTEMPTS=1")
	policy, healthyPolicy := newMailPolicy(t, "CB__MODE=open"), newMailPolicy(t)
	for _, key := range []string{"wrapped", "replaced", "failed after a fallback", "panicked"} {
		f.enqueueOrder(key, order{})
	}
	f.runHandler(func(ctx context.Context, task Task[order]) error {
		err := resilience.Do(ctx, policy, func(context.Context) error { return nil })
		switch {
		case err == nil:
			return nil
		case task.Key == "wrapped":
			return fmt.Errorf("sending: %w", err)
		case task.Key == "replaced":
			return errors.New("the port's own error")
		case task.Key == "panicked":
			panic("nil response")
		}
		return resilience.Do(ctx, healthyPolicy, func(context.Context) error { return errors.New("the fallback failed") })
	})
	f.waitForRowCount(2, `(metadata->'snoozes')::int >= 2 AND metadata#>>'{task,waiting}' LIKE '%circuit breaker is open%'`)
	f.waitForRowCount(2, `state = 'discarded' AND args->>'key' IN ('failed after a fallback', 'panicked')`)

	require.NoError(t, policy.Update(healthyPolicy.Config()))
	f.waitForRowCount(2, `state = 'completed' AND attempt = 1 AND errors IS NULL AND metadata->'task' = '{}'`)
}

func TestBacklogLeavesPermitsToRequests(t *testing.T) {
	t.Parallel()
	f, policy := newFixture(t), newMailPolicy(t)
	enqueueTasks(f, confirm, 50, order{})
	release := make(chan struct{})
	f.runHandler(func(ctx context.Context, _ Task[order]) error {
		return resilience.Do(ctx, policy, func(context.Context) error {
			<-release
			return nil
		})
	})
	require.Eventually(t, func() bool { return policy.Bulkhead().Waiting > 0 }, waitTimeout, pollInterval)
	assert.NoError(t, resilience.Do(t.Context(), policy, func(context.Context) error {
		assert.Equal(t, 9, policy.Bulkhead().InUse, "8 tasks and this request")
		return nil
	}))
	close(release)
	f.waitForRowCount(50, `state = 'completed' AND attempt = 1`)
}
