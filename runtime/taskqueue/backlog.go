package taskqueue

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// queryTimeout is below the 10 s that Prometheus allows a scrape by default.
	queryTimeout = 5 * time.Second

	// unhandledWarningAge is how long another replica has to start a task of a
	// kind that this one lacks, and also the interval between warnings.
	unhandledWarningAge = time.Minute

	// backlogSQL lists its states so that it can use River's index on them and skip completed rows.
	backlogSQL = `SELECT kind,
			CASE WHEN ` + isFailed + ` THEN 'failed'
			     WHEN metadata->'task' ? 'undecodable_since' THEN 'undecodable'
			     WHEN state = 'running' THEN 'running'
			     WHEN scheduled_at <= now() THEN 'due'
			     WHEN metadata->'task' ? 'refused_since' THEN 'postponed'
			     ELSE 'scheduled' END,
			count(*),
			greatest(now() - min(scheduled_at) FILTER (WHERE state IN ('available', 'retryable', 'scheduled')), interval '0')
		FROM {schema}.river_job
		WHERE state IN ('available', 'retryable', 'scheduled', 'running', 'cancelled', 'discarded')
		GROUP BY 1, 2`
)

// taskStates are the results of the CASE in backlogSQL.
var taskStates = []string{"due", "running", "scheduled", "postponed", "undecodable", "failed"}

// backlog describes the tasks of one kind that are not complete.
type backlog struct {
	hasHandler   bool
	countByState map[string]int64
	oldestAge    time.Duration // since the longest-waiting task became due
}

// queryBacklogs returns the backlog of each kind that has a handler here or a task in the database.
func (q *Queue) queryBacklogs(ctx context.Context) (map[string]*backlog, error) {
	backlogs := map[string]*backlog{}
	q.mu.Lock()
	for kind := range q.workers {
		backlogs[kind] = &backlog{hasHandler: true, countByState: map[string]int64{}}
	}
	q.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	rows, err := q.pool.Query(ctx, q.expandSchema(backlogSQL))
	if err != nil {
		return nil, err
	}
	var (
		kind, state string
		taskCount   int64
		age         time.Duration
	)
	_, err = pgx.ForEachRow(rows, []any{&kind, &state, &taskCount, &age}, func() error {
		if backlogs[kind] == nil {
			backlogs[kind] = &backlog{countByState: map[string]int64{}}
		}
		backlogs[kind].countByState[state] = taskCount
		backlogs[kind].oldestAge = max(backlogs[kind].oldestAge, age)
		return nil
	})
	return backlogs, err
}

// watchUnhandledKinds logs overdue tasks that this replica has no handler for, until ctx ends.
func (q *Queue) watchUnhandledKinds(ctx context.Context) {
	for {
		backlogs, err := q.queryBacklogs(ctx)
		if err != nil && ctx.Err() == nil {
			q.logger.WarnContext(ctx, "could not query tasks without a handler", "error", err)
		}
		for kind, backlog := range backlogs {
			if !backlog.hasHandler && backlog.oldestAge >= unhandledWarningAge {
				q.logger.WarnContext(ctx, "tasks are overdue, and this replica has no handler for their kind",
					"kind", kind, "task_count", backlog.countByState["due"], "oldest_age", backlog.oldestAge.Round(time.Second))
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(unhandledWarningAge):
		}
	}
}
