package telemetry_test

import (
	"context"
	"maps"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"

	"github.com/reslint/reslint/runtime/internal/metrics/metricstest"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/telemetry"
)

// backends exports to Prometheus and OpenTelemetry at once.
type backends struct {
	registry *prometheus.Registry
	reader   sdkmetric.Reader
	options  []resilience.Option
}

func newBackends() backends {
	registry, reader := prometheus.NewPedanticRegistry(), sdkmetric.NewManualReader()
	provider := sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader))
	return backends{registry, reader, []resilience.Option{telemetry.WithMetrics(registry), telemetry.WithMeterProvider(provider), discardLogs}}
}

var seriesShortener = strings.NewReplacer("resilience_", "", `{system="sber"}`, "", `,system="sber"`, "")

// assertSeries requires the same series from both backends. expected has those that are not zero.
func (b backends) assertSeries(t *testing.T, expected map[string]float64) {
	t.Helper()
	gathered, collected := metricstest.GatherPrometheus(t, b.registry), metricstest.CollectOpenTelemetry(t, b.reader)
	// OpenTelemetry exports a histogram only from its first sample.
	maps.DeleteFunc(gathered, func(series string, value float64) bool { return value == 0 && strings.Contains(series, "duration") })
	assert.Equal(t, gathered, collected)

	actual := map[string]float64{}
	for series, value := range gathered {
		if value != 0 {
			actual[seriesShortener.Replace(series)] = value
		}
	}
	assert.Equal(t, expected, actual)
}

func TestMetricsOfCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		exported, ctx := newBackends(), t.Context()
		config := loadConfig(t, "BULKHEAD__MAX_CONCURRENT=1", "BULKHEAD__QUEUE_LIMIT=1", "CB__SLOW_CALL_MS=3000")
		policy := newPolicy(t, config, exported.options...)
		for range 3 {
			go func() { _ = resilience.Do(ctx, policy, returnAfter(2*time.Second, nil)) }()
			synctest.Wait()
		}
		exported.assertSeries(t, map[string]float64{
			`circuit_breaker_state{state="closed"}`: 1, `circuit_breaker_mode{mode="auto"}`: 1, `calls_total{outcome="full"}`: 1,
			"bulkhead_rejections_total": 1, "bulkhead_capacity": 1, "bulkhead_in_use": 1, "bulkhead_waiting": 1,
		})
		time.Sleep(time.Minute)

		canceledCtx, cancel := context.WithCancel(ctx)
		cancel()
		_ = resilience.Do(canceledCtx, policy, returnAfter(0, nil))
		_ = resilience.Do(ctx, policy, returnAfter(0, resilience.Permanent(errReset)))
		_ = resilience.Do(ctx, policy, returnAfter(4*time.Second, nil))
		_ = resilience.Do(ctx, policy, returnAfter(9*time.Second, errReset))
		_ = resilience.DoIdempotent(ctx, policy, returnAfter(0, errReset))
		exported.assertSeries(t, map[string]float64{
			`circuit_breaker_state{state="closed"}`: 1, `circuit_breaker_mode{mode="auto"}`: 1,
			`calls_total{outcome="success"}`: 1, `calls_total{outcome="declined"}`: 1, `calls_total{outcome="slow"}`: 1,
			`calls_total{outcome="timeout"}`: 1, `calls_total{outcome="failure"}`: 1, `calls_total{outcome="canceled"}`: 1,
			`calls_total{outcome="full"}`: 2, "call_duration_seconds": 5, "retries_total": 2,
			"bulkhead_rejections_total": 2, "bulkhead_capacity": 1,
		})

		problems, err := testutil.GatherAndLint(exported.registry)
		assert.NoError(t, err)
		assert.Empty(t, problems)
	})
}

func TestMetricsOfTheBreakerAndOfSettings(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		exported := newBackends()
		policy := newPolicy(t, loadConfig(t, "CB__MINIMUM_CALLS=1"), exported.options...)
		for range 2 {
			_ = resilience.Do(t.Context(), policy, returnAfter(0, errReset))
		}
		require.NoError(t, policy.Update(loadConfig(t, "CB__MODE=observe", "BULKHEAD__MAX_CONCURRENT=7", "RETRY__BUDGET_PERCENT=1")))
		require.Error(t, policy.Update(resilience.Config{}))
		_ = resilience.DoIdempotent(t.Context(), policy, returnAfter(0, errReset))
		time.Sleep(time.Minute)

		// Reading the state is what makes this breaker half-open.
		exported.assertSeries(t, map[string]float64{
			`circuit_breaker_state{state="half-open"}`: 1, `circuit_breaker_mode{mode="observe"}`: 1,
			`circuit_breaker_transitions_total{state="open"}`: 1, `circuit_breaker_transitions_total{state="half-open"}`: 1,
			`calls_total{outcome="failure"}`: 2, `calls_total{outcome="open"}`: 1, "call_duration_seconds": 2,
			`settings_updates_total{outcome="applied"}`: 1, `settings_updates_total{outcome="rejected"}`: 1,
			"circuit_breaker_observed_rejections_total": 2, "retries_total": 1, "retry_budget_rejections_total": 1, "bulkhead_capacity": 7,
		})
	})
}

func TestMetricsOfAGroupHaveNoKeyLabel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		exported := newBackends()
		group, err := resilience.NewGroup(loadConfig(t, "CB__MINIMUM_CALLS=1"), append(exported.options, resilience.WithMaxKeys(3))...)
		require.NoError(t, err)
		for index := range 99 {
			require.NoError(t, resilience.Do(t.Context(), group.Policy(strconv.Itoa(index)), returnAfter(0, nil)))
		}
		_ = resilience.Do(t.Context(), group.Policy("dead"), returnAfter(0, errReset))
		exported.assertSeries(t, map[string]float64{
			`circuit_breaker_state{state="closed"}`: 2, `circuit_breaker_state{state="open"}`: 1, `circuit_breaker_mode{mode="auto"}`: 1,
			`calls_total{outcome="success"}`: 99, `calls_total{outcome="failure"}`: 1, "call_duration_seconds": 100,
			`circuit_breaker_transitions_total{state="open"}`: 1, "group_evictions_total": 97, "bulkhead_capacity": 30,
		})
	})
}

func TestSystemsShareABackend(t *testing.T) {
	exported := newBackends()
	systems, err := resilience.Load[struct{ Bank, Mail resilience.Config }](resilience.FromMap(nil))
	require.NoError(t, err)
	newPolicy(t, systems.Bank, exported.options...)
	require.NoError(t, resilience.Do(t.Context(), newPolicy(t, systems.Mail, exported.options...), returnAfter(0, nil)))
	expected := map[string]float64{
		`resilience_calls_total{outcome="success",system="bank"}`: 0, `resilience_bulkhead_capacity{system="bank"}`: 10,
		`resilience_calls_total{outcome="success",system="mail"}`: 1, `resilience_bulkhead_capacity{system="mail"}`: 10,
	}
	assert.Subset(t, metricstest.GatherPrometheus(t, exported.registry), expected)
	assert.Subset(t, metricstest.CollectOpenTelemetry(t, exported.reader), expected)
}

func TestSecondPolicyOfASystemNeverHidesTheFirst(t *testing.T) {
	withRegistry := telemetry.WithMetrics(prometheus.NewRegistry())
	newPolicy(t, loadConfig(t), withRegistry)
	_, err := resilience.New(loadConfig(t), withRegistry)
	assert.ErrorContains(t, err, "policy of sber: registering metrics: duplicate")

	reader := sdkmetric.NewManualReader()
	withProvider := telemetry.WithMeterProvider(sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader)))
	newPolicy(t, loadConfig(t, "CB__MODE=open"), withProvider)
	newPolicy(t, loadConfig(t), withProvider)
	assert.Subset(t, metricstest.CollectOpenTelemetry(t, reader), map[string]float64{
		`resilience_circuit_breaker_state{state="open",system="sber"}`:   1,
		`resilience_circuit_breaker_state{state="closed",system="sber"}`: 1,
	})
}

func TestNilMeansTheGlobals(t *testing.T) {
	defer func(previous prometheus.Registerer) { prometheus.DefaultRegisterer = previous }(prometheus.DefaultRegisterer)
	registry, reader := prometheus.NewRegistry(), sdkmetric.NewManualReader()
	recorder, tracerProvider := newRecordingProvider()
	prometheus.DefaultRegisterer = registry
	otel.SetTracerProvider(tracerProvider)
	otel.SetMeterProvider(sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader)))

	policy := newPolicy(t, loadConfig(t), telemetry.WithMetrics(nil), telemetry.WithMeterProvider(nil), telemetry.WithTracing(nil))
	require.NoError(t, resilience.Do(t.Context(), policy, returnAfter(0, nil)))
	expected := map[string]float64{`resilience_calls_total{outcome="success",system="sber"}`: 1}
	assert.Subset(t, metricstest.GatherPrometheus(t, registry), expected)
	assert.Subset(t, metricstest.CollectOpenTelemetry(t, reader), expected)
	assert.Len(t, recorder.Ended(), 1)
}

func BenchmarkMetrics(b *testing.B) {
	systems, err := resilience.Load[struct{ Sber resilience.Config }](resilience.FromMap(nil))
	require.NoError(b, err)
	provider := sdkmetric.NewMeterProvider(sdkmetric.WithReader(sdkmetric.NewManualReader()))
	for _, backend := range []struct {
		name   string
		option resilience.Option
	}{
		{"none", discardLogs},
		{"Prometheus", telemetry.WithMetrics(prometheus.NewRegistry())},
		{"OpenTelemetry", telemetry.WithMeterProvider(provider)},
	} {
		policy, err := resilience.New(systems.Sber, backend.option)
		require.NoError(b, err)
		b.Run(backend.name, func(b *testing.B) {
			ctx := b.Context()
			for b.Loop() {
				_ = resilience.Do(ctx, policy, func(context.Context) error { return nil })
			}
		})
	}
}
