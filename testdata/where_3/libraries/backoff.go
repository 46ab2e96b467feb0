// backoff: no count limit and fifteen minutes by default.

package billing

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
)

func (a *Adapter) Exponential() error {
	return backoff.Retry(a.poll, backoff.NewExponentialBackOff()) // want "R-RES-WHERE-3"
}

func (a *Adapter) Constant() error {
	return backoff.Retry(a.poll, backoff.NewConstantBackOff(time.Second)) // want "R-RES-WHERE-3"
}

func (a *Adapter) FourRetries(ctx context.Context) error {
	return backoff.Retry(a.poll, backoff.WithContext(backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 4), ctx))
}

func (a *Adapter) FiveRetries() error {
	return backoff.Retry(a.poll, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 5)) // want "R-RES-WHERE-3"
}

func (a *Adapter) NoRetries() error {
	return backoff.Retry(a.poll, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 0))
}

func (a *Adapter) ShortElapsed() error {
	b := backoff.NewExponentialBackOff()
	b.MaxElapsedTime = 10 * time.Second
	return backoff.Retry(a.poll, b)
}

func (a *Adapter) ZeroElapsed() error {
	b := backoff.NewExponentialBackOff()
	b.MaxElapsedTime = 0
	return backoff.RetryNotify(a.poll, b, nil) // want "R-RES-WHERE-3"
}

func (a *Adapter) ConfiguredElapsed() error {
	return backoff.Retry(a.poll, backoff.NewExponentialBackOff(backoff.WithMaxElapsedTime(a.budget)))
}

func (a *Adapter) BackOffHandedIn(b backoff.BackOff) error { return backoff.Retry(a.poll, b) }

func (a *Adapter) found() (bool, error) { return true, a.poll() }

func (a *Adapter) V5Defaults(ctx context.Context) (bool, error) {
	return backoff5.Retry(ctx, a.found) // want "R-RES-WHERE-3"
}

func (a *Adapter) V5ZeroTries(ctx context.Context) (bool, error) {
	return backoff5.Retry(ctx, a.found, backoff5.WithMaxTries(0)) // want "R-RES-WHERE-3"
}

func (a *Adapter) V5ThreeTries(ctx context.Context) (bool, error) {
	return backoff5.Retry(ctx, a.found, backoff5.WithMaxTries(3))
}
