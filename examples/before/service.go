// Package before is a checkout service that works while its provider is well,
// and whose resilience is wrong on purpose. Lint it; do not copy it.
package before

import (
	"net/http"

	"github.com/reslint/reslint/examples/before/internal/adapter/customers"
	"github.com/reslint/reslint/examples/before/internal/adapter/memory"
	"github.com/reslint/reslint/examples/before/internal/adapter/payments"
	"github.com/reslint/reslint/examples/before/internal/core/usecase"
	"github.com/reslint/reslint/examples/before/internal/httpapi"
)

// New wires the service to the systems at the two base URLs.
func New(paymentsURL, customersURL string) (http.Handler, error) {
	provider, err := payments.New(paymentsURL)
	if err != nil {
		return nil, err
	}
	return httpapi.New(&usecase.Checkout{
		Payments:  provider,
		Customers: &customers.Adapter{BaseURL: customersURL},
		Orders:    &memory.Orders{},
	}), nil
}
