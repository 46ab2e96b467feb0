package taskqueue

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/reslint/reslint/runtime/internal/metrics"
)

// outcome is the result of one run of a task.
type outcome string

const (
	outcomeSuccess     outcome = "success"
	outcomeError       outcome = "error"
	outcomeAbandoned   outcome = "abandoned"
	outcomePostponed   outcome = "postponed"
	outcomeNotReady    outcome = "not_ready"
	outcomeUndecodable outcome = "undecodable"
	outcomeInterrupted outcome = "interrupted"
)

var outcomes = []outcome{
	outcomeSuccess, outcomeError, outcomeAbandoned, outcomePostponed, outcomeNotReady, outcomeUndecodable, outcomeInterrupted,
}

var (
	runsMetric = &metrics.Definition{
		Type: metrics.Counter, Name: "resilience.task.runs", Labels: []string{"kind", "outcome"},
		Help: "Runs of task handlers, by outcome.",
	}
	failuresMetric = &metrics.Definition{
		Type: metrics.Counter, Name: "resilience.task.failures", Labels: []string{"kind", "reason"},
		Help: "Tasks that ended without success, by reason.",
	}
	depthMetric = &metrics.Definition{
		Type: metrics.Gauge, Name: "resilience.task.queue.depth", Labels: []string{"kind", "state"},
		Help: "Tasks in the database that are not complete, by state.",
	}
	oldestAgeMetric = &metrics.Definition{
		Type: metrics.Gauge, Name: "resilience.task.queue.oldest_age", Unit: metrics.UnitSeconds, Labels: []string{"kind"},
		Help: "Longest time for which a due task has waited for a worker.",
	}
	upMetric = &metrics.Definition{
		Type: metrics.Gauge, Name: "resilience.task.queue.up",
		Help: "1 if the depth and age of the queue could be read from the database, else 0.",
	}
)

func (q *Queue) registerMetrics() (err error) {
	var backends []metrics.Backend
	for _, backend := range []metrics.Backend{q.prometheusBackend, q.openTelemetryBackend} {
		if backend != nil {
			backends = append(backends, backend)
		}
	}
	if len(backends) == 0 {
		backends = append(backends, metrics.NewPrometheusBackend(prometheus.DefaultRegisterer))
	}
	register := metrics.JoinBackends(backends...)

	// Queues in one registry share the counters, and have gauges for each schema.
	q.bindSeries, err = register(metrics.Source{Definitions: []*metrics.Definition{runsMetric, failuresMetric}, ReplacesDuplicate: true})
	if err != nil {
		return err
	}
	_, err = register(metrics.Source{
		Labels:            map[string]string{"schema": q.schema},
		Definitions:       []*metrics.Definition{depthMetric, oldestAgeMetric, upMetric},
		ReadGauges:        q.readGauges,
		ReplacesDuplicate: true,
	})
	return err
}

// declareKindMetrics starts the counters of kind at zero, and returns its run counters.
func (q *Queue) declareKindMetrics(kind string) map[outcome]metrics.RecordFunc {
	for _, reason := range reasons {
		q.bindSeries(failuresMetric, kind, string(reason))
	}
	runCounters := map[outcome]metrics.RecordFunc{}
	for _, outcome := range outcomes {
		runCounters[outcome] = q.bindSeries(runsMetric, kind, string(outcome))
	}
	return runCounters
}

// readGauges queries at collection time, so that a process that only enqueues
// still reports a queue whose workers are all down.
func (q *Queue) readGauges(ctx context.Context, report metrics.ReportFunc) {
	backlogs, err := q.queryBacklogs(ctx)
	if err != nil {
		q.logger.WarnContext(ctx, "could not query the depth of the queue", "error", err)
		report(upMetric, 0)
		return
	}
	report(upMetric, 1)
	for kind, backlog := range backlogs {
		for _, state := range taskStates {
			report(depthMetric, float64(backlog.countByState[state]), kind, state)
		}
		report(oldestAgeMetric, backlog.oldestAge.Seconds(), kind)
	}
}
