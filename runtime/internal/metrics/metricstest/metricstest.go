// Package metricstest reads the series of either backend in one form, keyed as
// in Prometheus's text format: name{label="value",...}.
package metricstest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/attribute"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"

	"github.com/reslint/reslint/runtime/internal/metrics"
)

// GatherPrometheus returns the value of each series. That of a histogram is its sample count.
func GatherPrometheus(t testing.TB, gatherer prometheus.Gatherer) map[string]float64 {
	t.Helper()
	families, err := gatherer.Gather()
	require.NoError(t, err)
	values := map[string]float64{}
	for _, family := range families {
		for _, series := range family.GetMetric() {
			labels := map[string]string{}
			for _, label := range series.GetLabel() {
				labels[label.GetName()] = label.GetValue()
			}
			sampleCount := float64(series.GetHistogram().GetSampleCount())
			values[formatSeries(family.GetName(), labels)] = series.GetCounter().GetValue() + series.GetGauge().GetValue() + sampleCount
		}
	}
	return values
}

// CollectOpenTelemetry is [GatherPrometheus] for reader, with names translated to Prometheus's.
func CollectOpenTelemetry(t testing.TB, reader sdkmetric.Reader) map[string]float64 {
	t.Helper()
	var collected metricdata.ResourceMetrics
	require.NoError(t, reader.Collect(t.Context(), &collected))
	values := map[string]float64{}
	for _, scope := range collected.ScopeMetrics {
		for _, instrument := range scope.Metrics {
			addInstrument(values, instrument)
		}
	}
	return values
}

func addInstrument(values map[string]float64, instrument metricdata.Metrics) {
	addSeries := func(metricType metrics.Type, attributes attribute.Set, value float64) {
		labels := map[string]string{}
		for _, label := range attributes.ToSlice() {
			labels[string(label.Key)] = label.Value.AsString()
		}
		definition := metrics.Definition{Type: metricType, Name: instrument.Name, Unit: instrument.Unit}
		values[formatSeries(definition.PrometheusName(), labels)] = value
	}
	switch data := instrument.Data.(type) {
	case metricdata.Sum[float64]:
		metricType := metrics.AdditiveGauge
		if data.IsMonotonic {
			metricType = metrics.Counter
		}
		for _, point := range data.DataPoints {
			addSeries(metricType, point.Attributes, point.Value)
		}
	case metricdata.Gauge[float64]:
		for _, point := range data.DataPoints {
			addSeries(metrics.Gauge, point.Attributes, point.Value)
		}
	case metricdata.Histogram[float64]:
		for _, point := range data.DataPoints {
			addSeries(metrics.Histogram, point.Attributes, float64(point.Count))
		}
	}
}

func formatSeries(name string, labels map[string]string) string {
	var pairs []string
	for _, label := range slices.Sorted(maps.Keys(labels)) {
		pairs = append(pairs, fmt.Sprintf("%s=%q", label, labels[label]))
	}
	return name + "{" + strings.Join(pairs, ",") + "}"
}

// AssertSelectorsMatch checks each selector in promQL whose metric name matches
// namePattern: gatherer must have a series with that name and its label, if it has one.
func AssertSelectorsMatch(t testing.TB, gatherer prometheus.Gatherer, promQL, namePattern string) {
	t.Helper()
	exported := strings.Join(slices.Collect(maps.Keys(GatherPrometheus(t, gatherer))), "\n")
	selectors := regexp.MustCompile(`(`+namePattern+`)(?:\{(.*?)\})?`).FindAllStringSubmatch(promQL, -1)
	require.NotEmpty(t, selectors)
	for _, selector := range selectors {
		name, label := selector[1], selector[2]
		assert.Regexp(t, `(?m)^`+name+`\{.*`+regexp.QuoteMeta(label), exported)
	}
}
