package taskqueue

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

const (
	// River fetches at most one task per idle worker in each cooldown, so its
	// default of 100 ms would limit ten workers to a hundred tasks a second.
	fetchCooldown = 2 * time.Millisecond

	// rescueMargin lets a replica store a timeout, after cancelGracePeriod,
	// before the leader treats that replica as dead.
	rescueMargin = 10 * time.Second

	unlimitedRetention = -1

	// maintenanceQueue holds no tasks. River starts only a client that has a queue.
	maintenanceQueue = "maintenance"

	// A client's ID ends with this and its TIMEOUT_MS. River stores the ID in
	// the statement that claims a task, where the leader then finds the timeout.
	clientTimeoutPrefix = "_timeout_"
)

type riverClient = river.Client[pgx.Tx]

// newClients returns one River client for the kinds that share WORKERS, and one
// for each kind with workers of its own. Each fetches only its kinds from the
// default queue, so that an enqueuer need not know the limits.
func (q *Queue) newClients(workers map[string]*worker) ([]*riverClient, error) {
	var configs []*river.Config
	shared := map[string]*worker{}
	for kind, kindWorker := range workers {
		if kindWorker.workerCount == 0 {
			shared[kind] = kindWorker
			continue
		}
		configs = append(configs, q.newWorkingConfig(river.QueueDefault, kindWorker.workerCount, map[string]*worker{kind: kindWorker}))
	}
	if len(shared) > 0 {
		configs = append(configs, q.newWorkingConfig(river.QueueDefault, q.config.values.Workers, shared))
	}
	// A leader discards the stuck tasks of kinds that it lacks, so only a client with all of them may lead.
	if len(configs) > 1 {
		for _, config := range configs {
			config.LeaderElectionDisabled = true
		}
		maintenance := q.newWorkingConfig(maintenanceQueue, 1, workers)
		maintenance.FetchPollInterval = time.Hour
		configs = append(configs, maintenance)
	}

	clients := make([]*riverClient, len(configs))
	for index, config := range configs {
		var err error
		if clients[index], err = river.NewClient(riverpgxv5.New(q.pool), config); err != nil {
			return nil, err
		}
	}
	return clients, nil
}

func (q *Queue) newWorkingConfig(queueName string, workerCount int, workers map[string]*worker) *river.Config {
	config := q.newRiverConfig()
	config.Queues = map[string]river.QueueConfig{queueName: {MaxWorkers: workerCount}}
	config.Workers = river.NewWorkers()
	for kind, kindWorker := range workers {
		river.AddWorkerArgs(config.Workers, jobArgs{kind: kind}, kindWorker)
	}
	return config
}

func (q *Queue) newRiverConfig() *river.Config {
	hostname, _ := os.Hostname() // only informs operators
	return &river.Config{
		ID:                          fmt.Sprintf("%.60s_%.10s%s%s", hostname, rand.Text(), clientTimeoutPrefix, q.config.values.Timeout),
		Schema:                      q.schema,
		Logger:                      q.newRiverLogger(),
		RetryPolicy:                 retryPolicy{q.config},
		JobTimeout:                  q.config.values.Timeout,
		RescueStuckJobsAfter:        q.config.values.Timeout + rescueMargin,
		SoftStopTimeout:             q.config.values.Drain,
		FetchCooldown:               fetchCooldown,
		FetchOnlyKnownKinds:         true, // during a deploy, new kinds wait for new replicas
		CancelledJobRetentionPeriod: unlimitedRetention,
		DiscardedJobRetentionPeriod: unlimitedRetention,
	}
}

// parseClientTimeout returns the timeout in clientID, or 0 for the ID of an earlier release.
func parseClientTimeout(clientID string) time.Duration {
	_, suffix, _ := strings.CutLast(clientID, clientTimeoutPrefix)
	timeout, _ := time.ParseDuration(suffix)
	return timeout
}

func (q *Queue) newRiverLogger() *slog.Logger { return slog.New(warningFilter{q.logger.Handler()}) }

// warningFilter drops records below WARN, which River writes every few seconds.
type warningFilter struct{ slog.Handler }

func (h warningFilter) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
