// Compile-time timeouts around outbound calls.

package billing

import (
	"context"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/eapache/go-resiliency/deadline"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/timeout"
	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/stockpb"
)

type Adapter struct {
	api      *billingapi.ClientWithResponses
	id       string
	attempts uint
	budget   time.Duration
}

func (a *Adapter) fetch(ctx context.Context) error {
	_, err := a.api.GetInvoiceWithResponse(ctx, a.id)
	return err
}

func (a *Adapter) poll() error { return a.fetch(context.Background()) }

func (a *Adapter) Context(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second) // want "R-RES-TO-2"
	defer cancel()
	return a.fetch(ctx)
}

func (a *Adapter) OneForTwoCalls(ctx context.Context) error {
	limit := 3 * time.Second
	ctx, cancel := context.WithTimeout(ctx, limit) // want "R-RES-TO-2"
	defer cancel()
	if _, err := a.api.GetInvoiceWithResponse(ctx, a.id); err != nil {
		return err
	}
	_, err := a.api.SendInvoiceWithResponse(ctx, a.id)
	return err
}

func GRPC(ctx context.Context, stock stockpb.StockClient) (*stockpb.Item, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second) // want "R-RES-TO-2"
	defer cancel()
	return stock.GetItem(ctx, &stockpb.GetItemRequest{})
}

func (a *Adapter) Failsafe() error {
	limit := timeout.New[any](2 * time.Second) // want "R-RES-TO-2"
	return failsafe.With[any](limit).RunWithExecution(func(e failsafe.Execution[any]) error { return a.fetch(e.Context()) })
}

func (a *Adapter) GoResiliency() error {
	return deadline.New(time.Second).Run(func(<-chan struct{}) error { return a.poll() }) // want "R-RES-TO-2"
}

func (a *Adapter) Hystrix(ctx context.Context) error {
	hystrix.ConfigureCommand("billing", hystrix.CommandConfig{Timeout: 1000}) // want "R-RES-TO-2"
	return hystrix.DoC(ctx, "billing", a.fetch, nil)
}

func (a *Adapter) Configured(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, a.budget)
	defer cancel()
	return a.fetch(ctx)
}

func (a *Adapter) OpenPeriodIsNoTimeout() (any, error) {
	return gobreaker.NewCircuitBreaker[any](gobreaker.Settings{Timeout: time.Minute}).Execute(func() (any, error) { return nil, a.poll() })
}
