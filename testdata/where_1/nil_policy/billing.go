// The branch taken when an injected policy is nil.

package billing

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/gen/billingapi"
)

type Adapter struct {
	api    *billingapi.ClientWithResponses
	policy *resilience.Policy
}

type Option func(*Adapter)

func WithPolicy(p *resilience.Policy) Option { return func(a *Adapter) { a.policy = p } }

func New(api *billingapi.ClientWithResponses, opts ...Option) *Adapter {
	a := &Adapter{api: api}
	for _, opt := range opts {
		opt(a)
	}
	return a
}

func (a *Adapter) Send(ctx context.Context, id string) (*http.Response, error) {
	if a.policy == nil {
		return a.api.SendInvoice(ctx, id)
	}
	return resilience.Call(ctx, a.policy, func(ctx context.Context) (*http.Response, error) { return a.api.SendInvoice(ctx, id) })
}

func (a *Adapter) run(ctx context.Context, fn func(context.Context) error) error {
	if a.policy != nil {
		return resilience.Do(ctx, a.policy, fn)
	}
	return fn(ctx)
}

func (a *Adapter) Delete(ctx context.Context, id string) error {
	return a.run(ctx, func(ctx context.Context) error {
		_, err := a.api.DeleteInvoiceWithResponse(ctx, id)
		return err
	})
}

func (a *Adapter) Get(ctx context.Context, id string, trace *slog.Logger) (*http.Response, error) {
	if trace == nil {
		return a.api.GetInvoice(ctx, id) // want "R-RES-WHERE-1"
	}
	return resilience.Call(ctx, a.policy, func(ctx context.Context) (*http.Response, error) { return a.api.GetInvoice(ctx, id) })
}
