// Policies inside the adapter that owns the call.

package billing

import (
	"context"

	"github.com/avast/retry-go/v4"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/oas_1/placement/guard"
)

type Adapter struct {
	api *billingapi.ClientWithResponses
	id  string
}

func (a *Adapter) fetch(ctx context.Context) error {
	_, err := a.api.GetInvoiceWithResponse(ctx, a.id)
	return err
}

func (a *Adapter) poll() error { return a.fetch(context.Background()) }

func (a *Adapter) Fetch(ctx context.Context) error { return a.fetch(ctx) }

func (a *Adapter) Guarded(ctx context.Context, policy *resilience.Policy) error {
	return resilience.Do(ctx, policy, a.fetch)
}

func (a *Adapter) Retried() error { return retry.Do(a.poll) }

func (a *Adapter) Wrapped(cb *breaker.Breaker) error { return guard.Run(cb, a.poll) }
