// Work handed to something unknown may be under a policy.

package billing

import (
	"context"

	"example.com/fixtures/gen/billingapi"
)

type Executor interface {
	Execute(ctx context.Context, fn func(context.Context) error) error
}

type Adapter struct {
	api      *billingapi.ClientWithResponses
	executor Executor
	run      func(func() error) error
}

func New(api *billingapi.ClientWithResponses, executor Executor, run func(func() error) error) *Adapter {
	return &Adapter{api: api, executor: executor, run: run}
}

func (a *Adapter) Send(ctx context.Context, id string) error {
	return a.executor.Execute(ctx, func(ctx context.Context) error {
		_, err := a.api.SendInvoiceWithResponse(ctx, id)
		return err
	})
}

func (a *Adapter) Delete(ctx context.Context, id string) error {
	return a.run(func() error {
		_, err := a.api.DeleteInvoiceWithResponse(ctx, id)
		return err
	})
}
