// Full protection from each library, on a client that is handed in.

package billing

import (
	"context"
	"net/http"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/eapache/go-resiliency/semaphore"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/timeout"
	"github.com/reslint/reslint/runtime/resilience"
	gobreaker1 "github.com/sony/gobreaker"
	"github.com/sony/gobreaker/v2"
	"golang.org/x/time/rate"

	"example.com/fixtures/gen/billingapi"
)

type Adapter struct {
	api      *billingapi.ClientWithResponses
	policy   *resilience.Policy
	v1       *gobreaker1.CircuitBreaker
	twoStep  *gobreaker.TwoStepCircuitBreaker[any]
	simple   *breaker.Breaker
	queue    *semaphore.Semaphore
	slots    chan struct{}
	cb       circuitbreaker.CircuitBreaker[any]
	bh       bulkhead.Bulkhead[any]
	to       timeout.Timeout[any]
	executor failsafe.Executor[any]
	pace     *rate.Limiter
}

type Config struct {
	Slots uint
	Limit time.Duration
}

func New(api *billingapi.ClientWithResponses, policy *resilience.Policy, cfg Config) *Adapter {
	a := &Adapter{
		api:     api,
		policy:  policy,
		v1:      gobreaker1.NewCircuitBreaker(gobreaker1.Settings{Name: "billing"}),
		twoStep: gobreaker.NewTwoStepCircuitBreaker[any](gobreaker.Settings{Name: "billing"}),
		simple:  breaker.New(3, 1, time.Minute),
		queue:   semaphore.New(int(cfg.Slots), cfg.Limit),
		slots:   make(chan struct{}, cfg.Slots),
		cb:      circuitbreaker.NewWithDefaults[any](),
		bh:      bulkhead.New[any](cfg.Slots),
		to:      timeout.New[any](cfg.Limit),
		pace:    rate.NewLimiter(10, 1),
	}
	a.executor = failsafe.With[any](a.cb, a.bh, a.to)
	return a
}

func (a *Adapter) Runtime(ctx context.Context, id string) (*http.Response, error) {
	return resilience.Call(ctx, a.policy, func(ctx context.Context) (*http.Response, error) { return a.api.SendInvoice(ctx, id) })
}

func (a *Adapter) RuntimeIdempotent(ctx context.Context, id string) error {
	return resilience.DoIdempotent(ctx, a.policy, func(ctx context.Context) error {
		_, err := a.api.DeleteInvoiceWithResponse(ctx, id)
		return err
	})
}

func (a *Adapter) Hystrix(ctx context.Context, id string) error {
	return hystrix.DoC(ctx, "billing", func(ctx context.Context) error {
		_, err := a.api.SendInvoiceWithResponse(ctx, id)
		return err
	}, nil)
}

func (a *Adapter) HystrixFallback(ctx context.Context, id string) error {
	return hystrix.Do("billing", func() error {
		_, err := a.api.SendInvoiceWithResponse(ctx, id)
		return err
	}, func(error) error {
		_, err := a.api.DeleteInvoiceWithResponse(ctx, id) // want "R-RES-WHERE-1"
		return err
	})
}

func (a *Adapter) FailsafeInline(ctx context.Context, id string) error {
	return failsafe.With[any](a.cb, a.bh, a.to).WithContext(ctx).RunWithExecution(func(e failsafe.Execution[any]) error {
		_, err := a.api.SendInvoiceWithResponse(e.Context(), id)
		return err
	})
}

func (a *Adapter) FailsafeStored(id string) (any, error) {
	return a.executor.GetWithExecution(func(e failsafe.Execution[any]) (any, error) { return a.api.GetInvoiceWithResponse(e.Context(), id) })
}

func (a *Adapter) FailsafeComposed(ctx context.Context, id string) (any, error) {
	return failsafe.With[any](a.cb).Compose(a.bh).Get(func() (any, error) { return a.api.GetInvoiceWithResponse(ctx, id) })
}

func (a *Adapter) FailsafeWithoutBulkhead(id string) (any, error) {
	return failsafe.With[any](a.cb, a.to).GetWithExecution(func(e failsafe.Execution[any]) (any, error) {
		return a.api.GetInvoiceWithResponse(e.Context(), id) // want "R-RES-WHERE-1"
	})
}

func (a *Adapter) FailsafePermits(ctx context.Context, id string) error {
	if !a.cb.TryAcquirePermit() {
		return circuitbreaker.ErrOpen
	}
	if err := a.bh.AcquirePermit(ctx); err != nil {
		return err
	}
	defer a.bh.ReleasePermit()
	if _, err := a.api.SendInvoiceWithResponse(ctx, id); err != nil {
		a.cb.RecordError(err)
		return err
	}
	a.cb.RecordSuccess()
	return nil
}

func (a *Adapter) TwoStepAndChannel(ctx context.Context, id string) error {
	select {
	case a.slots <- struct{}{}:
		defer func() { <-a.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	done, err := a.twoStep.Allow()
	if err != nil {
		return err
	}
	_, err = a.api.SendInvoiceWithResponse(ctx, id)
	done(err)
	return err
}

func (a *Adapter) V1AndChannel(ctx context.Context, id string) (any, error) {
	a.slots <- struct{}{}
	defer func() { <-a.slots }()
	return a.v1.Execute(func() (any, error) { return a.api.GetInvoiceWithResponse(ctx, id) })
}

func (a *Adapter) GoResiliency(ctx context.Context, id string) error {
	if err := a.queue.Acquire(); err != nil {
		return err
	}
	defer a.queue.Release()
	return a.simple.Run(func() error {
		_, err := a.api.SendInvoiceWithResponse(ctx, id)
		return err
	})
}

func (a *Adapter) RateLimiterIsNoBulkhead(ctx context.Context, id string) (any, error) {
	if err := a.pace.Wait(ctx); err != nil {
		return nil, err
	}
	return a.v1.Execute(func() (any, error) {
		return a.api.GetInvoiceWithResponse(ctx, id) // want "R-RES-WHERE-1"
	})
}
