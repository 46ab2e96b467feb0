package taskqueue

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/reslint/reslint/runtime/internal/background"
	"github.com/reslint/reslint/runtime/internal/metrics"
	"github.com/reslint/reslint/runtime/resilience"
)

// jobArgs is the argument type that River sees. It decodes nothing, since River
// would spend an attempt on a decoding error.
type jobArgs struct {
	kind       string
	retryAfter time.Duration // carries a Retry-After header from Work to NextRetry
}

func (a jobArgs) Kind() string { return a.kind }

func (*jobArgs) UnmarshalJSON([]byte) error { return nil }

// worker adapts the handler of one kind to River.
type worker struct {
	river.WorkerDefaults[jobArgs]
	queue       *Queue
	workerCount int // 0 shares the queue's workers
	runCounters map[outcome]metrics.RecordFunc
	handleRow   func(ctx context.Context, row *rivertype.JobRow, enqueuedAt time.Time) error
}

func (w *worker) Work(ctx context.Context, job *river.Job[jobArgs]) error {
	previous := readMetadata(job.JobRow)
	restartedAt := previous.RestartedAt
	if previous.FailureReason != "" {
		restartedAt = time.Now().UTC() // restarted by River's UI, which keeps the metadata
	}

	err := w.runHandler(ctx, job.JobRow, defaultTime(restartedAt, job.CreatedAt))
	if status, ok := errors.AsType[*resilience.StatusError](err); ok {
		job.Args.retryAfter = status.RetryAfter
	}
	next := w.queue.config.decideTransition(err, previous, time.Now())
	if next.outcome == outcomeError && errors.Is(ctx.Err(), context.Canceled) {
		// The drain timed out. River refunds the attempt only for this error.
		next = transition{outcome: outcomeInterrupted, riverErr: context.Canceled}
	}
	if next.outcome == outcomeError && errors.Is(err, errAbandoned) {
		next.outcome = outcomeAbandoned
	}
	w.reportRun(ctx, job.JobRow, next, previous)

	next.metadata.RestartedAt = restartedAt
	if next.metadata != previous {
		if err := river.MetadataSet(ctx, "task", next.metadata); err != nil {
			return err
		}
	}
	return next.riverErr
}

func (w *worker) runHandler(ctx context.Context, row *rivertype.JobRow, enqueuedAt time.Time) error {
	ctx, cancel := context.WithTimeout(ctx, w.queue.config.values.Timeout)
	defer cancel()
	ctx, work := background.WithWork(ctx)
	rowCopy := *row // an abandoned handler outlives River's use of row
	return runSupervised(ctx,
		func() error { return restoreRejection(w.handleRow(ctx, &rowCopy, enqueuedAt), work) },
		func() { w.completeAbandoned(ctx, &rowCopy) })
}

// restoreRejection adds the rejection of the handler's last call to err, since
// adapters and SDKs often replace it with an error of their own.
func restoreRejection(err error, work *background.Work) error {
	rejection := work.LastRejection()
	if err == nil || rejection == nil || errors.Is(err, resilience.ErrUnavailable) {
		return err
	}
	return fmt.Errorf("%w (%w)", err, rejection)
}

// completeAbandoned stores the success of an abandoned handler, unless a later
// attempt has started. Otherwise a handler that is always late would repeat its
// effect in every attempt and then fail.
func (w *worker) completeAbandoned(ctx context.Context, row *rivertype.JobRow) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), queryTimeout)
	defer cancel()
	_, err := w.queue.pool.Exec(ctx, w.queue.expandSchema(`UPDATE {schema}.river_job SET state = 'completed', finalized_at = now()
		WHERE id = $1 AND attempted_at = $2 AND state <> 'cancelled'`), row.ID, row.AttemptedAt)
	if err != nil {
		w.queue.logger.WarnContext(ctx, "could not store the success of an abandoned attempt", "kind", row.Kind, "task", row.ID, "error", err)
	}
}

func (w *worker) reportRun(ctx context.Context, row *rivertype.JobRow, next transition, previous taskMetadata) {
	w.runCounters[next.outcome](ctx, 1)
	logger := w.queue.logger
	switch {
	case next.outcome == outcomeError || next.outcome == outcomeAbandoned:
		logger.WarnContext(ctx, "task attempt failed", "kind", row.Kind, "task", row.ID, "attempt", row.Attempt, "error", next.riverErr)
	case next.outcome == outcomeUndecodable && previous.UndecodableSince.IsZero():
		logger.ErrorContext(ctx, "task does not decode; it waits for a replica that can decode it",
			"kind", row.Kind, "task", row.ID, "error", next.metadata.SnoozeCause)
	}
}

// Timeout is when River may rescue job from a dead replica. It follows the
// TIMEOUT_MS of the replica that claimed job, which a leader's may not equal.
func (w *worker) Timeout(job *river.Job[jobArgs]) time.Duration {
	timeout := w.queue.config.values.Timeout
	if count := len(job.AttemptedBy); count > 0 {
		timeout = max(timeout, parseClientTimeout(job.AttemptedBy[count-1]))
	}
	return timeout + rescueMargin
}

// NextRetry lets a Retry-After header lengthen the delay, up to MAX_DELAY_MS.
func (w *worker) NextRetry(job *river.Job[jobArgs]) time.Time {
	config := w.queue.config
	return time.Now().Add(max(config.computeRetryDelay(job.Attempt), min(job.Args.retryAfter, config.values.MaxDelay)))
}

// retryPolicy schedules the next attempt of a row that River itself could not decode.
type retryPolicy struct{ config Config }

func (p retryPolicy) NextRetry(row *rivertype.JobRow) time.Time {
	return time.Now().Add(p.config.computeRetryDelay(row.Attempt))
}
