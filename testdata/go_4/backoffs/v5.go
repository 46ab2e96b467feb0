// backoff v5 resets what it is given, so sharing one races; go-retry's back-offs hold no state.

package backoffs

import (
	"context"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/sethvargo/go-retry"
)

var (
	sharedV5   = backoff.NewExponentialBackOff()
	constantV5 = backoff.NewConstantBackOff(time.Second)
	byAttempt  = retry.WithMaxRetries(3, retry.NewExponential(time.Second))
)

func (c *Client) head() (*http.Response, error) { return c.hc.Head(c.base) }

func (c *Client) SharedV5(ctx context.Context) (*http.Response, error) {
	return backoff.Retry(ctx, c.head, backoff.WithBackOff(sharedV5)) // want "R-RES-GO-4"
}

func (c *Client) ConstantV5(ctx context.Context) (*http.Response, error) {
	return backoff.Retry(ctx, c.head, backoff.WithBackOff(constantV5), backoff.WithMaxTries(3))
}

func (c *Client) DefaultV5(ctx context.Context) (*http.Response, error) {
	return backoff.Retry(ctx, c.head)
}

func (c *Client) Sethvargo(ctx context.Context) error {
	return retry.Do(ctx, byAttempt, func(context.Context) error { return retry.RetryableError(c.get()) })
}
