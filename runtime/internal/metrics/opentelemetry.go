package metrics

import (
	"context"
	"maps"
	"slices"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
)

// NewOpenTelemetryBackend returns a Backend that creates each source's instruments with meter.
func NewOpenTelemetryBackend(meter metric.Meter) Backend {
	return func(source Source) (BindFunc, error) {
		set := &instrumentSet{
			source:     source,
			counters:   map[*Definition]metric.Float64Counter{},
			histograms: map[*Definition]metric.Float64Histogram{},
			gauges:     map[*Definition]metric.Observable{},
		}
		for _, definition := range source.Definitions {
			if err := set.createInstrument(meter, definition); err != nil {
				return nil, err
			}
		}
		if source.ReadGauges != nil {
			if _, err := meter.RegisterCallback(set.observeGauges, slices.Collect(maps.Values(set.gauges))...); err != nil {
				return nil, err
			}
		}
		return set.bindSeries, nil
	}
}

type instrumentSet struct {
	source     Source
	counters   map[*Definition]metric.Float64Counter
	histograms map[*Definition]metric.Float64Histogram
	gauges     map[*Definition]metric.Observable
}

func (s *instrumentSet) createInstrument(meter metric.Meter, definition *Definition) (err error) {
	description, unit := metric.WithDescription(definition.Help), metric.WithUnit(definition.Unit)
	switch definition.Type {
	case Counter:
		s.counters[definition], err = meter.Float64Counter(definition.Name, description, unit)
	case Histogram:
		buckets := metric.WithExplicitBucketBoundaries(definition.Buckets...)
		s.histograms[definition], err = meter.Float64Histogram(definition.Name, description, unit, buckets)
	case Gauge:
		s.gauges[definition], err = meter.Float64ObservableGauge(definition.Name, description, unit)
	case AdditiveGauge:
		s.gauges[definition], err = meter.Float64ObservableUpDownCounter(definition.Name, description, unit)
	}
	return err
}

func (s *instrumentSet) buildAttributes(definition *Definition, labelValues []string) metric.MeasurementOption {
	var attributes []attribute.KeyValue
	for name, value := range s.source.Labels {
		attributes = append(attributes, attribute.String(name, value))
	}
	for index, name := range definition.Labels {
		attributes = append(attributes, attribute.String(name, labelValues[index]))
	}
	return metric.WithAttributeSet(attribute.NewSet(attributes...))
}

// bindSeries builds the option slice once, so that recording does not allocate.
func (s *instrumentSet) bindSeries(definition *Definition, labelValues ...string) RecordFunc {
	attributes := s.buildAttributes(definition, labelValues)
	if definition.Type == Histogram {
		histogram, options := s.histograms[definition], []metric.RecordOption{attributes}
		return func(ctx context.Context, value float64) { histogram.Record(ctx, value, options...) }
	}
	counter, options := s.counters[definition], []metric.AddOption{attributes}
	counter.Add(context.Background(), 0, options...)
	return func(ctx context.Context, value float64) { counter.Add(ctx, value, options...) }
}

func (s *instrumentSet) observeGauges(ctx context.Context, observer metric.Observer) error {
	s.source.ReadGauges(ctx, func(gauge *Definition, value float64, labelValues ...string) {
		observer.ObserveFloat64(s.gauges[gauge].(metric.Float64Observable), value, s.buildAttributes(gauge, labelValues))
	})
	return nil
}
