// Retries with no filter, a real one, and one that accepts everything.

package libraries

import (
	"context"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/reslint/reslint/runtime/resilience"
)

func (c *Client) RetryGo() error {
	return retry.Do(c.strict) // want "R-RES-RE-X2"
}

func (c *Client) RetryGoFiltered() error { return retry.Do(c.strict, retry.RetryIf(transient)) }

func (c *Client) RetryGoUnknownFilter(filter retry.RetryIfFunc) error {
	return retry.Do(c.strict, retry.RetryIf(filter))
}

func (c *Client) RetryGoUnknownOptions(opts ...retry.Option) error {
	return retry.Do(c.strict, opts...)
}

func (c *Client) RetryGoAlways() error {
	return retry.Do(c.strict, retry.RetryIf(func(error) bool { return true })) // want "R-RES-RE-X2"
}

func failed(err error) bool { return err != nil }

func (c *Client) RetryGoAnyError() error {
	return retry.Do(c.strict, retry.RetryIf(failed)) // want "R-RES-RE-X2"
}

func (c *Client) RetryGoUnrecoverable() error {
	return retry.Do(func() error {
		err := c.strict()
		if err != nil && !transient(err) {
			return retry.Unrecoverable(err)
		}
		return err
	})
}

func (c *Client) Backoff() error {
	return backoff.Retry(c.strict, backoff.NewExponentialBackOff()) // want "R-RES-RE-X2"
}

func classify(err error) error {
	if transient(err) {
		return err
	}
	return backoff.Permanent(err)
}

func (c *Client) BackoffPermanentInHelper() error {
	return backoff.Retry(func() error { return classify(c.strict()) }, backoff.NewExponentialBackOff())
}

func (c *Client) Failsafe() error {
	return failsafe.With(retrypolicy.NewWithDefaults[any]()).Run(c.strict) // want "R-RES-RE-X2"
}

func (c *Client) FailsafeHandleIf() error {
	policy := retrypolicy.NewBuilder[any]().HandleIf(func(_ any, err error) bool { return err != nil && transient(err) }).Build()
	return failsafe.With(policy).Run(c.strict)
}

func (c *Client) FailsafeAbortIf() error {
	policy := retrypolicy.NewBuilder[any]().AbortIf(func(_ any, err error) bool { return !transient(err) }).Build()
	return failsafe.With(policy).Run(c.strict)
}

func (c *Client) Resiliency() error {
	return retrier.New(retrier.ExponentialBackoff(c.attempts, c.wait), nil).Run(c.strict) // want "R-RES-RE-X2"
}

func (c *Client) ResiliencyClassified() error {
	only := retrier.WhitelistClassifier{context.DeadlineExceeded}
	return retrier.New(retrier.ExponentialBackoff(c.attempts, c.wait), only).Run(c.strict)
}

// The runtime repeats only what it knows to be transient.
func (c *Client) Runtime(ctx context.Context, p *resilience.Policy) error {
	return resilience.DoIdempotent(ctx, p, func(context.Context) error { return c.strict() })
}

func (c *Client) Loop() (err error) {
	for i := range c.attempts { // want "R-RES-RE-X2"
		if err = c.strict(); err == nil {
			return nil
		}
		time.Sleep(c.wait << i)
	}
	return err
}

func (c *Client) LoopFiltered() (err error) {
	for i := range c.attempts {
		if err = c.strict(); err == nil || !transient(err) {
			return err
		}
		time.Sleep(c.wait << i)
	}
	return err
}
