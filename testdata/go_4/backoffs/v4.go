// Back-offs that calls share, with and without state.

package backoffs

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
)

type Client struct {
	base        string
	hc          *http.Client
	exponential *backoff.ExponentialBackOff
	byValue     backoff.ExponentialBackOff
	general     backoff.BackOff
	counted     backoff.BackOff
	constant    backoff.BackOff
	factory     func() backoff.BackOff
}

func New(base string, hc *http.Client, wait time.Duration, retries uint64) *Client {
	return &Client{
		base:        base,
		hc:          hc,
		exponential: backoff.NewExponentialBackOff(),
		byValue:     *backoff.NewExponentialBackOff(),
		general:     backoff.NewExponentialBackOff(),
		counted:     backoff.WithMaxRetries(backoff.NewConstantBackOff(wait), retries),
		constant:    backoff.NewConstantBackOff(wait),
		factory:     func() backoff.BackOff { return backoff.NewExponentialBackOff() },
	}
}

var shared = backoff.NewExponentialBackOff()

func (c *Client) get() error {
	_, err := c.hc.Head(c.base)
	return err
}

func (c *Client) Field() error {
	return backoff.Retry(c.get, c.exponential) // want "R-RES-GO-4"
}

func (c *Client) FieldAddress() error {
	return backoff.Retry(c.get, &c.byValue) // want "R-RES-GO-4"
}

func (c *Client) InterfaceFieldWrapped(ctx context.Context) error {
	return backoff.Retry(c.get, backoff.WithContext(backoff.WithMaxRetries(c.general, 3), ctx)) // want "R-RES-GO-4"
}

// The retry count is state, even over a constant delay.
func (c *Client) Counted() error {
	return backoff.RetryNotify(c.get, c.counted, nil) // want "R-RES-GO-4"
}

func (c *Client) ResetFirst() error {
	shared.Reset()
	return backoff.Retry(c.get, shared) // want "R-RES-GO-4"
}

func (c *Client) current() backoff.BackOff { return c.exponential }

func (c *Client) Getter() error {
	return backoff.Retry(c.get, c.current()) // want "R-RES-GO-4"
}

func (c *Client) Loop() error {
	for { // want "R-RES-GO-4"
		err := c.get()
		if err == nil {
			return nil
		}
		wait := c.exponential.NextBackOff()
		if wait == backoff.Stop {
			return err
		}
		time.Sleep(wait)
	}
}

func (c *Client) Copied() error {
	b := *c.exponential
	return backoff.Retry(c.get, &b)
}

func (c *Client) Factory() error { return backoff.Retry(c.get, c.factory()) }

func (c *Client) fresh() backoff.BackOff {
	b := backoff.NewExponentialBackOff()
	b.MaxInterval = c.exponential.MaxInterval
	return b
}

func (c *Client) FactoryMethod() error { return backoff.Retry(c.get, c.fresh()) }

func (c *Client) Stateless() error {
	return backoff.Retry(c.get, backoff.WithMaxRetries(c.constant, 3))
}

func (c *Client) HandedIn(b backoff.BackOff) error { return backoff.Retry(c.get, b) }

var (
	options = []retry.Option{retry.Attempts(3)}
	retries = retrier.New(retrier.ExponentialBackoff(3, time.Second), nil)
	policy  = retrypolicy.NewBuilder[any]().WithBackoff(time.Second, time.Minute).Build()
)

func (c *Client) SafeToShare() error {
	return errors.Join(retry.Do(c.get, options...), retries.Run(c.get), failsafe.With(policy).Run(c.get))
}
