package taskqueue

import (
	"context"
	"fmt"
	"time"

	"github.com/reslint/reslint/runtime/internal/redact"
)

// Alerts are driven by the table, not by the worker that saw the error: River's
// rescuer fails tasks with no hook, and a process can die between a failure and
// its alert. A row's metadata records, under "alert", which failure was claimed
// ("for", its time, so that failing again alerts again) and, until the hook has
// succeeded, when another replica may take it over ("due").
const (
	alertPollInterval = time.Second
	alertTimeout      = 30 * time.Second

	failureTimestamp = `extract(epoch FROM finalized_at AT TIME ZONE 'UTC')::text`
	isNewFailure     = `metadata#>>'{alert,for}' IS DISTINCT FROM ` + failureTimestamp
	awaitsAlert      = isFailed + ` AND (` + isNewFailure + ` OR metadata->'alert' ? 'due')`

	// A leader discards a dead worker's task, attempts left or not, when it has no
	// handler for the kind: an old replica during a deploy, say.
	discardedEarly = `state = 'discarded' AND attempt < max_attempts AND ` + wasRescued

	requeueSQL = `UPDATE {schema}.river_job SET state = 'available', scheduled_at = now(), finalized_at = NULL
		WHERE id = ANY (ARRAY (SELECT id FROM {schema}.river_job
			WHERE ` + awaitsAlert + ` AND (` + discardedEarly + `) IS TRUE
			ORDER BY id LIMIT 100 FOR UPDATE SKIP LOCKED))`

	claimSQL = `UPDATE {schema}.river_job
		SET metadata = metadata || jsonb_build_object('alert',
			jsonb_build_object('for', ` + failureTimestamp + `, 'due', now() + interval '1 minute'))
		WHERE id = (SELECT id FROM {schema}.river_job
			WHERE ` + awaitsAlert + ` AND (` + discardedEarly + `) IS NOT TRUE AND %s
			ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
		RETURNING ` + failureColumns
	isOverdue = `(metadata#>>'{alert,due}')::timestamptz < now()`

	acknowledgeSQL = `UPDATE {schema}.river_job SET metadata = metadata #- '{alert,due}' WHERE id = $1 AND finalized_at = $2`
)

// watchFailures raises the alerts of failed tasks until ctx ends. An alert that
// is in progress then gets the drain time, as a handler does.
func (q *Queue) watchFailures(ctx context.Context) {
	drainCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		select {
		case <-time.After(q.config.values.Drain):
			cancel()
		case <-drainCtx.Done():
		}
	})()
	ticker := time.NewTicker(alertPollInterval)
	defer ticker.Stop()
	for {
		if err := q.processFailures(ctx, drainCtx); err != nil && ctx.Err() == nil {
			q.logger.WarnContext(ctx, "could not query failed tasks", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

func (q *Queue) processFailures(ctx, drainCtx context.Context) error {
	if _, err := q.pool.Exec(ctx, q.expandSchema(requeueSQL)); err != nil {
		return err
	}
	// A slow hook and many failures must not delay the next requeueSQL.
	for start := time.Now(); ctx.Err() == nil && time.Since(start) < alertPollInterval; {
		if found, err := q.raiseNextAlert(drainCtx); err != nil || !found {
			return err
		}
	}
	return nil
}

// raiseNextAlert raises one alert: that of a new failure, or else one whose hook did
// not succeed. It holds no lock meanwhile, so the hook may call Retry or Remove.
func (q *Queue) raiseNextAlert(ctx context.Context) (found bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, alertTimeout)
	defer cancel()

	claimed, err := q.queryFailures(ctx, fmt.Sprintf(claimSQL, isNewFailure))
	isNew := len(claimed) > 0
	if err == nil && !isNew {
		claimed, err = q.queryFailures(ctx, fmt.Sprintf(claimSQL, isOverdue))
	}
	if err != nil || len(claimed) == 0 {
		return false, err
	}
	failure := claimed[0]
	if isNew {
		q.bindSeries(failuresMetric, failure.Kind, string(failure.Reason))(ctx, 1)
	}
	logger := q.logger.With("kind", failure.Kind, "task", failure.ID)
	logger.ErrorContext(ctx, "task failed", "reason", failure.Reason, "attempts", failure.Attempts, "error", failure.LastError)
	if q.onFailure != nil {
		if err := runSupervised(ctx, func() error { return q.onFailure(ctx, failure) }, nil); err != nil {
			logger.ErrorContext(ctx, "alert hook failed; it will be called again", "error", redact.Text(err))
			return true, nil
		}
	}
	_, err = q.pool.Exec(ctx, q.expandSchema(acknowledgeSQL), failure.ID, failure.FailedAt)
	return true, err
}
