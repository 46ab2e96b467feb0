// A use case runs the policy around the adapter.

package usecase

import (
	"context"

	"github.com/avast/retry-go/v4"
	"github.com/eapache/go-resiliency/breaker"

	"example.com/fixtures/oas_1/placement/billing"
	"example.com/fixtures/oas_1/placement/guard"
)

type Pay struct {
	invoices *billing.Adapter
	cb       *breaker.Breaker
}

func (p Pay) Retried(ctx context.Context) error {
	return retry.Do(func() error { return p.invoices.Fetch(ctx) }) // want "R-RES-OAS-1"
}

func (p Pay) Wrapped(ctx context.Context) error {
	return guard.Run(p.cb, func() error { return p.invoices.Fetch(ctx) }) // want "R-RES-OAS-1"
}

func (p Pay) Delegated() error { return p.invoices.Retried() }
