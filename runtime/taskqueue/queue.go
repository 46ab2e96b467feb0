// Package taskqueue runs operations that must outlive an outage or a restart:
// long retries, outbox relays and polling. It is a small typed API on River and
// PostgreSQL.
//
// Delivery is at least once. A handler may run again after it has had its
// effect, so it must pass [Task.Key] to the system that it calls.
package taskqueue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/metric"

	"github.com/reslint/reslint/runtime/internal/metrics"
)

const (
	defaultSchema = "taskqueue"
	meterName     = "github.com/reslint/reslint/runtime/taskqueue"
)

// Queue stores tasks and, once [Queue.Run] is called, executes them. Create one
// per process. It is safe for concurrent use.
type Queue struct {
	pool      *pgxpool.Pool
	config    Config
	schema    string
	logger    *slog.Logger
	onFailure func(context.Context, Failure) error

	prometheusBackend, openTelemetryBackend metrics.Backend
	bindSeries                              metrics.BindFunc

	lastNotification atomic.Pointer[time.Time]

	mu      sync.Mutex
	workers map[string]*worker // by kind; constant while started
	started bool
}

// Option changes what [New] builds.
type Option func(*Queue)

// OnFailure sets the alert hook. One of the running replicas calls it for each
// task that ends without success. If it returns an error, panics or times out,
// it is called again a minute later. Failures are logged without it too.
func OnFailure(alert func(context.Context, Failure) error) Option {
	return func(q *Queue) { q.onFailure = alert }
}

// WithRegisterer registers the queue's Prometheus metrics with registerer. Nil
// means [prometheus.DefaultRegisterer], which a queue with neither this option
// nor [WithMeterProvider] uses too.
func WithRegisterer(registerer prometheus.Registerer) Option {
	if registerer == nil {
		registerer = prometheus.DefaultRegisterer
	}
	return func(q *Queue) { q.prometheusBackend = metrics.NewPrometheusBackend(registerer) }
}

// WithMeterProvider exports the queue's metrics through OpenTelemetry. Nil means the global provider.
func WithMeterProvider(provider metric.MeterProvider) Option {
	if provider == nil {
		provider = otel.GetMeterProvider()
	}
	return func(q *Queue) { q.openTelemetryBackend = metrics.NewOpenTelemetryBackend(provider.Meter(meterName)) }
}

// WithLogger logs to logger instead of [slog.Default].
func WithLogger(logger *slog.Logger) Option {
	return func(q *Queue) { q.logger = logger }
}

// WithSchema keeps the tables in that PostgreSQL schema instead of "taskqueue".
// Services that share a database need one each.
func WithSchema(schema string) Option {
	return func(q *Queue) { q.schema = schema }
}

// New creates a queue on pool, which the caller still closes. It does not query
// the database, but each later collection of metrics does.
func New(pool *pgxpool.Pool, config Config, options ...Option) (*Queue, error) {
	q := &Queue{pool: pool, config: config, schema: defaultSchema, logger: slog.Default(), workers: map[string]*worker{}}
	for _, option := range options {
		option(q)
	}
	switch {
	case config == Config{}:
		return nil, errors.New("taskqueue: the Config was not loaded; get it from taskqueue.Load")
	case pool == nil || q.logger == nil:
		return nil, errors.New("taskqueue: the pool and logger must not be nil")
	case q.schema == "":
		return nil, errors.New("taskqueue: the schema needs a name")
	}
	// River validates the schema name.
	if _, err := river.NewClient(riverpgxv5.New(pool), q.newRiverConfig()); err != nil {
		return nil, fmt.Errorf("taskqueue: %w", err)
	}
	if err := q.registerMetrics(); err != nil {
		return nil, fmt.Errorf("taskqueue: registering metrics: %w", err)
	}
	return q, nil
}
