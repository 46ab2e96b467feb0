// failsafe, sethvargo, go-resiliency and the runtime.

package billing

import (
	"context"
	"time"

	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sethvargo/go-retry"
)

func (a *Adapter) FailsafeDefaults() error {
	return failsafe.With[any](retrypolicy.NewWithDefaults[any]()).Run(a.poll)
}

func (a *Adapter) FailsafeUnlimited() error {
	return failsafe.With[any](retrypolicy.NewBuilder[any]().WithMaxRetries(-1).Build()).Run(a.poll) // want "R-RES-WHERE-3"
}

func (a *Adapter) FailsafeZeroAttempts() error {
	return failsafe.With[any](retrypolicy.NewBuilder[any]().WithMaxAttempts(0).Build()).Run(a.poll) // want "R-RES-WHERE-3"
}

func (a *Adapter) FailsafeZeroRetries() error {
	return failsafe.With[any](retrypolicy.NewBuilder[any]().WithMaxRetries(0).Build()).Run(a.poll)
}

func (a *Adapter) FailsafeLongDelay() error {
	policy := retrypolicy.NewBuilder[any]().WithDelay(time.Minute).Build()
	return failsafe.With[any](policy).Run(a.poll) // want "R-RES-WHERE-3"
}

func (a *Adapter) FailsafeShortDuration() error {
	policy := retrypolicy.NewBuilder[any]().WithMaxRetries(-1).WithMaxDuration(10 * time.Second).Build()
	return failsafe.With[any](policy).Run(a.poll)
}

func (a *Adapter) retryable(ctx context.Context) error { return retry.RetryableError(a.fetch(ctx)) }

func (a *Adapter) SethvargoForever(ctx context.Context) error {
	return retry.Fibonacci(ctx, time.Second, a.retryable) // want "R-RES-WHERE-3"
}

func (a *Adapter) SethvargoLimited(ctx context.Context) error {
	b := retry.NewExponential(100 * time.Millisecond)
	b = retry.WithMaxRetries(3, b)
	return retry.Do(ctx, b, a.retryable)
}

func (a *Adapter) RetrierSix() error {
	return retrier.New(retrier.ConstantBackoff(5, time.Second), nil).Run(a.poll) // want "R-RES-WHERE-3"
}

func (a *Adapter) RetrierFive() error {
	return retrier.New(retrier.ConstantBackoff(4, time.Second), nil).Run(a.poll)
}

func (a *Adapter) RetrierLongWaits(ctx context.Context) error {
	return retrier.New([]time.Duration{10 * time.Second, time.Minute}, nil).RunCtx(ctx, a.fetch) // want "R-RES-WHERE-3"
}

func (a *Adapter) Runtime(ctx context.Context, policy *resilience.Policy) error {
	return resilience.DoIdempotent(ctx, policy, a.fetch)
}
