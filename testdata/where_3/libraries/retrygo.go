// retry-go: ten attempts by default, zero is forever, and the delay doubles.

package billing

import (
	"context"
	"database/sql"
	"time"

	retry3 "github.com/avast/retry-go"
	"github.com/avast/retry-go/v4"
	retry5 "github.com/avast/retry-go/v5"
)

const patient = 2 * 3

func (a *Adapter) Defaults() error {
	return retry.Do(a.poll) // want "R-RES-WHERE-3"
}

func (a *Adapter) Forever() error {
	return retry.Do(a.poll, retry.Attempts(0)) // want "R-RES-WHERE-3"
}

func (a *Adapter) Six() error {
	return retry.Do(a.poll, retry.Attempts(patient)) // want "R-RES-WHERE-3"
}

func (a *Adapter) Five() error { return retry.Do(a.poll, retry.Attempts(5)) }

func (a *Adapter) LongFixedWait() error {
	return retry.Do(a.poll, retry.Attempts(3), retry.Delay(20*time.Second), retry.DelayType(retry.FixedDelay)) // want "R-RES-WHERE-3"
}

func (a *Adapter) ShortFixedWait() error {
	return retry.Do(a.poll, retry.Attempts(5), retry.Delay(5*time.Second), retry.DelayType(retry.FixedDelay))
}

func (a *Adapter) Doubling() error {
	return retry.Do(a.poll, retry.Attempts(5), retry.Delay(3*time.Second)) // want "R-RES-WHERE-3"
}

func (a *Adapter) DoublingCapped() error {
	return retry.Do(a.poll, retry.Attempts(5), retry.Delay(3*time.Second), retry.MaxDelay(5*time.Second))
}

func (a *Adapter) Configured() error { return retry.Do(a.poll, retry.Attempts(a.attempts)) }

func (a *Adapter) OptionsInSlice() error {
	opts := []retry.Option{retry.Attempts(3), retry.LastErrorOnly(true)}
	return retry.Do(a.poll, opts...)
}

func (a *Adapter) OptionsHandedIn(opts ...retry.Option) error { return retry.Do(a.poll, opts...) }

func (a *Adapter) ShortDeadline(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	return retry.Do(func() error { return a.fetch(ctx) }, retry.Context(ctx), retry.Attempts(0))
}

func (a *Adapter) ConfiguredDeadline(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, a.budget)
	defer cancel()
	return retry.Do(func() error { return a.fetch(ctx) }, retry.Context(ctx), retry.Attempts(0))
}

func (a *Adapter) LongDeadline(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	return retry.Do(func() error { return a.fetch(ctx) }, retry.Context(ctx), retry.Attempts(0)) // want "R-RES-WHERE-3"
}

func (a *Adapter) DeadlinePerAttempt(ctx context.Context) error {
	return retry.Do(func() error { // want "R-RES-WHERE-3"
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		return a.fetch(ctx)
	})
}

func (a *Adapter) V3() error {
	return retry3.Do(a.poll) // want "R-RES-WHERE-3"
}

func (a *Adapter) V5() error {
	return retry5.New(retry5.UntilSucceeded()).Do(a.poll) // want "R-RES-WHERE-3"
}

func (a *Adapter) V5Short() error { return retry5.New(retry5.Attempts(3)).Do(a.poll) }

func NotOutbound(publish func() error) error { return retry.Do(publish) }

func Database(db *sql.DB) error { return retry.Do(db.Ping) }
