// Package telemetry reports what a policy does as Prometheus or OpenTelemetry
// metrics, and as OpenTelemetry spans. Each is an option of [resilience.New] and
// [resilience.NewGroup]. The file alerts.yml has Prometheus alert rules for the metrics.
package telemetry

import (
	"context"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/metric"

	"github.com/reslint/reslint/runtime/internal/metrics"
	"github.com/reslint/reslint/runtime/resilience"
)

var (
	outcomes = []resilience.Outcome{
		resilience.OutcomeSuccess, resilience.OutcomeSlow, resilience.OutcomeDeclined, resilience.OutcomeFailure,
		resilience.OutcomeTimeout, resilience.OutcomeCanceled, resilience.OutcomeOpen, resilience.OutcomeFull,
	}
	states = []resilience.State{resilience.Closed, resilience.HalfOpen, resilience.Open}
	modes  = []resilience.BreakerMode{resilience.ModeAuto, resilience.ModeOpen, resilience.ModeClosed, resilience.ModeObserve}
)

// WithMetrics registers the policy's metrics, labelled with its system, in
// registry; nil means [prometheus.DefaultRegisterer]. A second policy of the
// same system in one registry makes [resilience.New] fail: for a policy per host,
// use [resilience.NewGroup].
func WithMetrics(registry prometheus.Registerer) resilience.Option {
	if registry == nil {
		registry = prometheus.DefaultRegisterer
	}
	return withBackend(metrics.NewPrometheusBackend(registry))
}

// WithMeterProvider exports the metrics of [WithMetrics] through OpenTelemetry;
// nil means the global provider. Policies of the same system are summed.
func WithMeterProvider(provider metric.MeterProvider) resilience.Option {
	if provider == nil {
		provider = otel.GetMeterProvider()
	}
	return withBackend(metrics.NewOpenTelemetryBackend(provider.Meter(scopeName)))
}

func withBackend(register metrics.Backend) resilience.Option {
	return resilience.WithObserver(func(policy *resilience.Policy) (resilience.Hooks, error) {
		bindSeries, err := register(metrics.Source{
			Labels:      map[string]string{"system": policy.System()},
			Definitions: definitions,
			ReadGauges:  func(_ context.Context, report metrics.ReportFunc) { readGauges(policy, report) },
		})
		if err != nil {
			return resilience.Hooks{}, fmt.Errorf("registering metrics: %w", err)
		}
		return buildHooks(bindSeries), nil
	})
}

func readGauges(policy *resilience.Policy, report metrics.ReportFunc) {
	breakerCounts := policy.CountBreakers()
	for _, state := range states {
		report(stateMetric, float64(breakerCounts[state]), state.String())
	}
	currentMode := policy.Config().Breaker.Mode
	for _, mode := range modes {
		value := 0.0
		if mode == currentMode {
			value = 1
		}
		report(modeMetric, value, mode.String())
	}
	usage := policy.Bulkhead()
	report(inUseMetric, float64(usage.InUse))
	report(capacityMetric, float64(usage.Capacity))
	report(waitingMetric, float64(usage.Waiting))
}

// buildHooks binds every series at once, so that a call looks up no label.
func buildHooks(bindSeries metrics.BindFunc) resilience.Hooks {
	calls := map[resilience.Outcome]metrics.RecordFunc{}
	for _, outcome := range outcomes {
		calls[outcome] = bindSeries(callsMetric, string(outcome))
	}
	transitions := map[resilience.State]metrics.RecordFunc{}
	for _, state := range states {
		transitions[state] = bindSeries(transitionsMetric, state.String())
	}
	var (
		recordDuration          = bindSeries(durationMetric)
		recordRetry             = bindSeries(retriesMetric)
		recordBudgetRejection   = bindSeries(budgetRejectionsMetric)
		recordObservedRejection = bindSeries(observedRejectionsMetric)
		recordBulkheadRejection = bindSeries(bulkheadRejectionsMetric)
		recordAppliedUpdate     = bindSeries(settingsUpdatesMetric, "applied")
		recordRejectedUpdate    = bindSeries(settingsUpdatesMetric, "rejected")
		recordEviction          = bindSeries(evictionsMetric)
	)
	return resilience.Hooks{
		CallEnded: func(ctx context.Context, report resilience.CallReport) {
			calls[report.Outcome](ctx, 1)
			// Rejections take no time, and would make a system that is down look fast.
			if report.Attempts > 0 {
				recordDuration(ctx, report.Duration.Seconds())
			}
		},
		Refused: func(ctx context.Context, reason resilience.Outcome) {
			if reason == resilience.OutcomeFull {
				recordBulkheadRejection(ctx, 1)
			}
		},
		SettingsUpdated: func(err error) {
			if err != nil {
				recordRejectedUpdate(context.Background(), 1)
				return
			}
			recordAppliedUpdate(context.Background(), 1)
		},
		Retrying:             func(ctx context.Context, _ error, _ time.Duration) { recordRetry(ctx, 1) },
		RetryBudgetExhausted: func(ctx context.Context) { recordBudgetRejection(ctx, 1) },
		RejectionObserved:    func(ctx context.Context) { recordObservedRejection(ctx, 1) },
		StateChanged:         func(change resilience.StateChange) { transitions[change.To](context.Background(), 1) },
		KeyEvicted:           func() { recordEviction(context.Background(), 1) },
	}
}
