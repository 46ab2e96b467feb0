package telemetry

import "github.com/reslint/reslint/runtime/internal/metrics"

// The metrics of a policy. Each also has the label "system".
var (
	callsMetric = &metrics.Definition{
		Type: metrics.Counter, Name: "resilience.calls", Labels: []string{"outcome"},
		Help: "Calls, by outcome.",
	}
	durationMetric = &metrics.Definition{
		Type: metrics.Histogram, Name: "resilience.call.duration", Unit: metrics.UnitSeconds,
		Help:    "Duration of the calls whose operation ran, retries included.",
		Buckets: []float64{.005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30},
	}
	retriesMetric = &metrics.Definition{
		Type: metrics.Counter, Name: "resilience.retries",
		Help: "Retries scheduled.",
	}
	budgetRejectionsMetric = &metrics.Definition{
		Type: metrics.Counter, Name: "resilience.retry_budget.rejections",
		Help: "Retries that the retry budget prevented.",
	}

	stateMetric = &metrics.Definition{
		Type: metrics.AdditiveGauge, Name: "resilience.circuit_breaker.state", Labels: []string{"state"},
		Help: "Circuit breakers in each state. A policy has one, and a group one per key.",
	}
	modeMetric = &metrics.Definition{
		Type: metrics.Gauge, Name: "resilience.circuit_breaker.mode", Labels: []string{"mode"},
		Help: "1 for the current value of CB__MODE, 0 for the others.",
	}
	transitionsMetric = &metrics.Definition{
		Type: metrics.Counter, Name: "resilience.circuit_breaker.transitions", Labels: []string{"state"},
		Help: "Transitions of the circuit breaker, by the state entered.",
	}
	observedRejectionsMetric = &metrics.Definition{
		Type: metrics.Counter, Name: "resilience.circuit_breaker.observed_rejections",
		Help: "Attempts that the circuit breaker would have rejected without CB__MODE=observe.",
	}

	inUseMetric = &metrics.Definition{
		Type: metrics.AdditiveGauge, Name: "resilience.bulkhead.in_use",
		Help: "Bulkhead permits held.",
	}
	capacityMetric = &metrics.Definition{
		Type: metrics.AdditiveGauge, Name: "resilience.bulkhead.capacity",
		Help: "Bulkhead permits in total; 0 without a bulkhead.",
	}
	waitingMetric = &metrics.Definition{
		Type: metrics.AdditiveGauge, Name: "resilience.bulkhead.waiting",
		Help: "Callers in the bulkhead's queue.",
	}
	bulkheadRejectionsMetric = &metrics.Definition{
		Type: metrics.Counter, Name: "resilience.bulkhead.rejections",
		Help: "Attempts that the bulkhead rejected.",
	}

	settingsUpdatesMetric = &metrics.Definition{
		Type: metrics.Counter, Name: "resilience.settings.updates", Labels: []string{"outcome"},
		Help: "Changes to the settings of a live policy, applied or rejected.",
	}
	evictionsMetric = &metrics.Definition{
		Type: metrics.Counter, Name: "resilience.group.evictions",
		Help: "Policies that a full group evicted.",
	}
)

var definitions = []*metrics.Definition{
	callsMetric, durationMetric, retriesMetric, budgetRejectionsMetric,
	stateMetric, modeMetric, transitionsMetric, observedRejectionsMetric,
	inUseMetric, capacityMetric, waitingMetric, bulkheadRejectionsMetric,
	settingsUpdatesMetric, evictionsMetric,
}
