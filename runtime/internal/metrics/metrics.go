// Package metrics exports one set of metric definitions through Prometheus or
// OpenTelemetry, so that both have the same names, labels and meaning.
package metrics

import (
	"context"
	"strings"
)

// Type is the instrument type of a metric.
type Type int

const (
	// Counter is a sum of recorded values.
	Counter Type = iota
	// Histogram is a distribution of recorded values.
	Histogram
	// Gauge is read through [Source.ReadGauges] at each collection.
	Gauge
	// AdditiveGauge is a Gauge whose series can be summed. In OpenTelemetry it is an
	// observable up-down counter, which adds the values of sources with the same labels.
	AdditiveGauge
)

// UnitSeconds is the unit of durations.
const UnitSeconds = "s"

// Definition describes one metric. Its address identifies it.
type Definition struct {
	Type Type
	// Name is the OpenTelemetry name, with dots and without a unit or type suffix.
	Name    string
	Unit    string
	Help    string
	Labels  []string
	Buckets []float64
}

// PrometheusName translates Name as OpenTelemetry's Prometheus exporters do.
func (d *Definition) PrometheusName() string {
	name := strings.ReplaceAll(d.Name, ".", "_")
	if d.Unit == UnitSeconds {
		name += "_seconds"
	}
	if d.Type == Counter {
		name += "_total"
	}
	return name
}

// ReportFunc reports the current value of one series of a gauge.
type ReportFunc func(gauge *Definition, value float64, labelValues ...string)

// Source is the metrics of one component.
type Source struct {
	// Labels are added to every series.
	Labels      map[string]string
	Definitions []*Definition
	// ReadGauges is called at each collection. It is nil if there are no gauges.
	ReadGauges func(ctx context.Context, report ReportFunc)
	// ReplacesDuplicate lets the source take over the series of an earlier one
	// with the same Labels and Definitions, which a Prometheus registry rejects.
	ReplacesDuplicate bool
}

// RecordFunc adds value to one series of a counter or histogram.
type RecordFunc func(ctx context.Context, value float64)

// BindFunc returns the series of a registered counter or histogram that has
// labelValues. A counter's series is exported from then on, starting at zero,
// since rate() and increase() miss the first event of a series that starts at one.
type BindFunc func(definition *Definition, labelValues ...string) RecordFunc

// Backend registers a source with a metrics library.
type Backend func(source Source) (BindFunc, error)

// JoinBackends returns a Backend that exports through each of backends.
func JoinBackends(backends ...Backend) Backend {
	return func(source Source) (BindFunc, error) {
		binders := make([]BindFunc, len(backends))
		for index, register := range backends {
			var err error
			if binders[index], err = register(source); err != nil {
				return nil, err
			}
		}
		return func(definition *Definition, labelValues ...string) RecordFunc {
			recorders := make([]RecordFunc, len(binders))
			for index, bind := range binders {
				recorders[index] = bind(definition, labelValues...)
			}
			return func(ctx context.Context, value float64) {
				for _, record := range recorders {
					record(ctx, value)
				}
			}
		}, nil
	}
}
