package telemetry_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.opentelemetry.io/otel"

	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/telemetry"
)

func Example() {
	systems, err := resilience.Load[struct{ Sber resilience.Config }](resilience.FromMap(nil))
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()

	registry := prometheus.NewRegistry()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	policy, err := resilience.New(systems.Sber,
		telemetry.WithMetrics(registry),
		telemetry.WithTracing(otel.GetTracerProvider()))
	if err != nil {
		log.Fatal(err)
	}

	_ = resilience.Do(context.Background(), policy, func(context.Context) error { return nil })
	response := httptest.NewRecorder()
	mux.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	for line := range strings.Lines(response.Body.String()) {
		if strings.Contains(line, `outcome="success"`) {
			fmt.Print(line)
		}
	}
	// Output: resilience_calls_total{outcome="success",system="sber"} 1
}

func ExampleWithMeterProvider() {
	systems, err := resilience.Load[struct{ Sber resilience.Config }]()
	if err != nil {
		log.Fatal(err)
	}
	policy, err := resilience.New(systems.Sber, telemetry.WithMeterProvider(otel.GetMeterProvider()))
	if err != nil {
		log.Fatal(err)
	}
	log.Print(resilience.Do(context.Background(), policy, func(context.Context) error { return nil }))
}
