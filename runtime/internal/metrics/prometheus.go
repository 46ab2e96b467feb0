package metrics

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
)

// NewPrometheusBackend returns a Backend that registers each source with registerer.
func NewPrometheusBackend(registerer prometheus.Registerer) Backend {
	return func(source Source) (BindFunc, error) {
		created := newCollector(source)
		err := registerer.Register(created)
		if duplicate, ok := errors.AsType[prometheus.AlreadyRegisteredError](err); ok && source.ReplacesDuplicate {
			if existing, ok := duplicate.ExistingCollector.(*collector); ok {
				existing.source.Store(&source)
				return existing.bindSeries, nil
			}
		}
		return created.bindSeries, err
	}
}

// collector holds all metrics of a source, so that they are registered atomically.
type collector struct {
	source  atomic.Pointer[Source]
	vectors map[*Definition]prometheus.Collector
	gauges  map[*Definition]*prometheus.Desc
}

func newCollector(source Source) *collector {
	c := &collector{vectors: map[*Definition]prometheus.Collector{}, gauges: map[*Definition]*prometheus.Desc{}}
	c.source.Store(&source)
	for _, definition := range source.Definitions {
		name := definition.PrometheusName()
		switch definition.Type {
		case Counter:
			options := prometheus.CounterOpts{Name: name, Help: definition.Help, ConstLabels: source.Labels}
			c.vectors[definition] = prometheus.NewCounterVec(options, definition.Labels)
		case Histogram:
			options := prometheus.HistogramOpts{Name: name, Help: definition.Help, ConstLabels: source.Labels, Buckets: definition.Buckets}
			c.vectors[definition] = prometheus.NewHistogramVec(options, definition.Labels)
		case Gauge, AdditiveGauge:
			c.gauges[definition] = prometheus.NewDesc(name, definition.Help, definition.Labels, source.Labels)
		}
	}
	return c
}

func (c *collector) bindSeries(definition *Definition, labelValues ...string) RecordFunc {
	if definition.Type == Histogram {
		histogram := c.vectors[definition].(*prometheus.HistogramVec).WithLabelValues(labelValues...)
		return func(_ context.Context, value float64) { histogram.Observe(value) }
	}
	counter := c.vectors[definition].(*prometheus.CounterVec).WithLabelValues(labelValues...)
	return func(_ context.Context, value float64) { counter.Add(value) }
}

func (c *collector) Describe(descriptions chan<- *prometheus.Desc) {
	for _, description := range c.gauges {
		descriptions <- description
	}
	for _, vector := range c.vectors {
		vector.Describe(descriptions)
	}
}

func (c *collector) Collect(samples chan<- prometheus.Metric) {
	// Gauges first: reading a breaker's state can cause a transition, which is counted.
	if readGauges := c.source.Load().ReadGauges; readGauges != nil {
		readGauges(context.Background(), func(gauge *Definition, value float64, labelValues ...string) {
			samples <- prometheus.MustNewConstMetric(c.gauges[gauge], prometheus.GaugeValue, value, labelValues...)
		})
	}
	for _, vector := range c.vectors {
		vector.Collect(samples)
	}
}
