package taskqueue

import (
	"maps"
	"os"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"

	"github.com/reslint/reslint/runtime/internal/metrics/metricstest"
)

func TestGaugesDescribeTheBacklogInBothBackends(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.execSQL(`INSERT INTO taskqueue.river_job (kind, args, max_attempts, state, scheduled_at, finalized_at, metadata) VALUES
		('confirm', '{}', 1, 'available', now() - interval '2 days', NULL, '{}'),
		('confirm', '{}', 1, 'retryable', now() - interval '1 minute', NULL, '{}'),
		('confirm', '{}', 1, 'running', now() - interval '9 days', NULL, '{}'),
		('confirm', '{}', 1, 'completed', now() - interval '9 days', now(), '{}'),
		('confirm', '{}', 1, 'discarded', now() - interval '9 days', now(), '{}'),
		('confirm', '{}', 1, 'cancelled', now() - interval '9 days', now(), '{}'),
		('export', '{}', 1, 'scheduled', now() + interval '1 day', NULL, '{}'),
		('export', '{}', 1, 'scheduled', now() + interval '1 day', NULL, '{"task": {"refused_since": "2026-01-02T10:05:00Z"}}')`)
	registry, reader := prometheus.NewPedanticRegistry(), sdkmetric.NewManualReader()
	queue, err := New(f.pool, f.config, WithRegisterer(registry), WithMeterProvider(sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader))))
	require.NoError(t, err)
	require.NoError(t, Handle(queue, "idle", returnNil))

	const oldestAge = `resilience_task_queue_oldest_age_seconds{kind="confirm",schema="taskqueue"}`
	gathered, collected := metricstest.GatherPrometheus(t, registry), metricstest.CollectOpenTelemetry(t, reader)
	for _, values := range []map[string]float64{gathered, collected} {
		assert.InDelta(t, (48 * time.Hour).Seconds(), values[oldestAge], waitTimeout.Seconds())
		delete(values, oldestAge)
	}
	assert.Equal(t, gathered, collected)
	assert.Contains(t, gathered, `resilience_task_queue_depth{kind="idle",schema="taskqueue",state="due"}`)
	assert.Contains(t, gathered, `resilience_task_failures_total{kind="idle",reason="attempts"}`)

	maps.DeleteFunc(gathered, func(_ string, value float64) bool { return value == 0 })
	assert.Equal(t, map[string]float64{
		`resilience_task_queue_up{schema="taskqueue"}`:                                    1,
		`resilience_task_queue_depth{kind="confirm",schema="taskqueue",state="due"}`:      2,
		`resilience_task_queue_depth{kind="confirm",schema="taskqueue",state="running"}`:  1,
		`resilience_task_queue_depth{kind="confirm",schema="taskqueue",state="failed"}`:   2,
		`resilience_task_queue_depth{kind="export",schema="taskqueue",state="scheduled"}`: 1,
		`resilience_task_queue_depth{kind="export",schema="taskqueue",state="postponed"}`: 1,
	}, gathered)

	problems, err := testutil.GatherAndLint(registry)
	assert.NoError(t, err)
	assert.Empty(t, problems)
}

func TestUnreadableQueueIsNotReportedAsEmpty(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, Handle(f.Queue, confirm, returnNil))
	f.pool.Close()
	values := metricstest.GatherPrometheus(t, f.registry)
	assert.Subset(t, values, map[string]float64{`resilience_task_queue_up{schema="taskqueue"}`: 0})
	assert.NotContains(t, values, `resilience_task_queue_depth{kind="confirm",schema="taskqueue",state="due"}`)
}

func TestQueuesShareARegistry(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, schema := range []string{defaultSchema, "billing"} {
		queue, err := New(f.pool, f.config, WithRegisterer(f.registry), WithSchema(schema))
		require.NoError(t, err)
		require.NoError(t, queue.Migrate(t.Context()))
		assert.Equal(t, 1.0, f.readMetric(`resilience_task_queue_up{schema="`+schema+`"}`))
	}
}

func TestOverdueKindWithoutAHandlerIsLoggedAndMeasured(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	enqueueTasks(f, export, 3, order{})
	f.execSQL(`UPDATE taskqueue.river_job SET scheduled_at = now() - interval '1 hour'`)
	f.runHandler(returnNil)
	f.waitForLog(`no handler for their kind" kind=export task_count=3`)
	assert.GreaterOrEqual(t, f.readMetric(`resilience_task_queue_oldest_age_seconds{kind="export",schema="taskqueue"}`), 3600.0)
	f.waitForRowCount(3, `state = 'available' AND attempt = 0`)
}

func TestAlertRulesSelectExportedSeries(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, Handle(f.Queue, confirm, returnNil))
	rules, err := os.ReadFile("../telemetry/alerts.yml")
	require.NoError(t, err)
	metricstest.AssertSelectorsMatch(t, f.registry, string(rules), `resilience_task_\w+`)
}
