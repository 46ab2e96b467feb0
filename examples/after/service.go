// Package after is the checkout service of package before, made right with the
// runtime. This package only wires it together.
package after

import (
	"context"
	"errors"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/reslint/reslint/examples/after/internal/adapter/customers"
	"github.com/reslint/reslint/examples/after/internal/adapter/memory"
	"github.com/reslint/reslint/examples/after/internal/adapter/payments"
	"github.com/reslint/reslint/examples/after/internal/core/usecase"
	"github.com/reslint/reslint/examples/after/internal/httpapi"
	"github.com/reslint/reslint/runtime/health"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/telemetry"
)

// Systems has a field for each system that the service calls. Its settings come
// from RESILIENCE__PAYMENTS__* and RESILIENCE__CUSTOMERS__*.
type Systems struct {
	Payments  resilience.Config
	Customers resilience.Config `resilience:"internal"`
}

// Addresses says where the service's dependencies are.
type Addresses struct {
	Payments, Customers string
	// Database is optional. With it, orders are stored and confirmed through the
	// task queue; without, they are kept in memory and confirmed in the request.
	Database string
}

// Service serves the shop's routes, /healthz, /readyz and /metrics.
type Service struct {
	http.Handler
	database *database // nil without one
}

// New builds the service from the RESILIENCE__ variables of the environment.
func New(ctx context.Context, addresses Addresses) (*Service, error) {
	systems, err := resilience.Load[Systems]()
	if err != nil {
		return nil, err
	}
	registry := prometheus.NewRegistry()
	provider, paymentsCheck, paymentsErr := newPayments(addresses.Payments, systems.Payments, registry)
	directory, customersCheck, customersErr := newCustomers(addresses.Customers, systems.Customers, registry)
	if err := errors.Join(paymentsErr, customersErr); err != nil {
		return nil, err
	}

	mux := http.NewServeMux()
	service := &Service{Handler: mux}
	checkout := &usecase.Checkout{Payments: provider, Customers: directory, Orders: &memory.Orders{}}
	ready := health.Handler(paymentsCheck, customersCheck)
	if addresses.Database != "" {
		if service.database, err = openDatabase(ctx, addresses.Database, checkout, registry); err != nil {
			return nil, err
		}
		ready = service.database.requireDatabase(ready)
	}
	httpapi.Register(mux, checkout)
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.Handle("GET /readyz", ready)
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	return service, nil
}

// Each system gets its own client, policy and check, once.

func newPayments(baseURL string, config resilience.Config, registry prometheus.Registerer) (*payments.Adapter, *health.Check, error) {
	client := resilience.NewHTTPClient(config)
	policy, policyErr := resilience.New(config, telemetry.WithMetrics(registry), telemetry.WithTracing(nil))
	adapter, adapterErr := payments.New(baseURL, client, policy)
	// The shop can still be browsed without payments, so it stays ready.
	check, checkErr := health.NewCheck(config, health.Get(client, baseURL+"/health"), health.Optional())
	return adapter, check, errors.Join(policyErr, adapterErr, checkErr)
}

func newCustomers(baseURL string, config resilience.Config, registry prometheus.Registerer) (*customers.Adapter, *health.Check, error) {
	policy, err := resilience.New(config, telemetry.WithMetrics(registry), telemetry.WithTracing(nil))
	if err != nil {
		return nil, nil, err
	}
	// The client applies the policy, which protects any SDK that accepts one. Health probes bypass it.
	client := resilience.NewHTTPClient(config, resilience.WithPolicy(policy))
	adapter, adapterErr := customers.New(baseURL, client)
	check, checkErr := health.NewCheck(config, health.Get(client, baseURL+"/health"))
	return adapter, check, errors.Join(adapterErr, checkErr)
}

// Work confirms queued orders until ctx ends, then drains. Without a database it returns at once.
func (s *Service) Work(ctx context.Context) error {
	if s.database == nil {
		return nil
	}
	return s.database.Queue.Run(ctx)
}

// Close releases the database. Call it after the server and Work have stopped.
func (s *Service) Close() {
	if s.database != nil {
		s.database.Pool.Close()
	}
}
