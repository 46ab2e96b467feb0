package taskqueue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reslint/reslint/runtime/internal/redact"
)

// ErrNotFailed means that no failed task has the given id.
var ErrNotFailed = errors.New("taskqueue: no such failed task")

// Reason is why a task ended without success.
type Reason string

const (
	ReasonPermanent   Reason = "permanent"   // the handler returned a Permanent error
	ReasonAttempts    Reason = "attempts"    // its last attempt failed
	ReasonDeadline    Reason = "deadline"    // it was still not ready at its deadline
	ReasonAbandoned   Reason = "abandoned"   // its worker died or hung in the last attempt
	ReasonCancelled   Reason = "cancelled"   // an operator cancelled it, as River's UI can
	ReasonUndecodable Reason = "undecodable" // no replica could decode its arguments for 24 hours
)

var reasons = []Reason{ReasonPermanent, ReasonAttempts, ReasonDeadline, ReasonAbandoned, ReasonCancelled, ReasonUndecodable}

// Failure is a task that ended without success. It is kept until [Queue.Retry]
// or [Queue.Remove].
type Failure struct {
	ID        int64
	Kind      string
	Key       string
	Args      json.RawMessage
	Attempts  int
	Reason    Reason
	LastError string
	FailedAt  time.Time
}

const (
	isFailed = `state IN ('cancelled', 'discarded')`

	// failureColumns are the fields of Failure, in order.
	failureColumns = `id, kind, coalesce(args->>'key', ''), args->'args', attempt,
		CASE WHEN metadata ? 'cancel_attempted_at' THEN 'cancelled'
		     WHEN state = 'cancelled' THEN coalesce(metadata#>>'{task,ended}', 'cancelled')
		     WHEN ` + wasRescued + ` OR ` + lastError + ` = '` + abandonedMessage + `' THEN 'abandoned'
		     ELSE 'attempts' END,
		coalesce(` + lastError + `, ''), finalized_at`
	lastError  = `errors[cardinality(errors)]->>'error'`
	wasRescued = lastError + ` = 'Stuck job rescued by JobRescuer'`
)

func scanFailure(row pgx.CollectableRow) (Failure, error) {
	failure, err := pgx.RowToStructByPos[Failure](row)
	// An earlier release may have stored the text with less redaction.
	failure.LastError = redact.Text(errors.New(strings.TrimPrefix(failure.LastError, "JobCancelError: ")))
	return failure, err
}

// Failed lists up to limit failed tasks whose ids are above afterID, in order of
// id. Pass 0 for the first page, and the last id seen for the next.
func (q *Queue) Failed(ctx context.Context, afterID int64, limit int) ([]Failure, error) {
	if limit < 1 {
		return nil, fmt.Errorf("taskqueue: listing failed tasks: the limit is %d; it must be 1 or more", limit)
	}
	failures, err := q.queryFailures(ctx, `SELECT `+failureColumns+` FROM {schema}.river_job
		WHERE `+isFailed+` AND id > $1 ORDER BY id LIMIT $2`, afterID, limit)
	if err != nil {
		return nil, fmt.Errorf("taskqueue: listing failed tasks: %w", err)
	}
	return failures, nil
}

func (q *Queue) queryFailures(ctx context.Context, statement string, args ...any) ([]Failure, error) {
	rows, err := q.pool.Query(ctx, q.expandSchema(statement), args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, scanFailure)
}

// Retry restarts a failed task with its key, a full set of attempts and a new
// [Task.EnqueuedAt], which restarts a polling deadline. Its earlier errors are kept.
func (q *Queue) Retry(ctx context.Context, id int64) error {
	return q.modifyFailedTask(ctx, `UPDATE {schema}.river_job
		SET state = 'available', scheduled_at = now(), finalized_at = NULL, attempt = 0, max_attempts = $2,
		    metadata = metadata - 'cancel_attempted_at' || jsonb_build_object('task', jsonb_build_object('restarted_at', now()))`,
		id, q.config.values.MaxAttempts)
}

// Remove deletes a failed task permanently.
func (q *Queue) Remove(ctx context.Context, id int64) error {
	return q.modifyFailedTask(ctx, `DELETE FROM {schema}.river_job`, id)
}

func (q *Queue) modifyFailedTask(ctx context.Context, statement string, id int64, args ...any) error {
	result, err := q.pool.Exec(ctx, q.expandSchema(statement+` WHERE id = $1 AND `+isFailed), append([]any{id}, args...)...)
	if err != nil {
		return fmt.Errorf("taskqueue: task %d: %w", id, err)
	}
	if result.RowsAffected() == 0 {
		return fmt.Errorf("%w: %d", ErrNotFailed, id)
	}
	return nil
}
