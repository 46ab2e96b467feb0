// Compile-time numbers in the settings of each retry library.

package billing

import (
	"context"
	"net/http"
	"time"

	retry3 "github.com/avast/retry-go"
	"github.com/avast/retry-go/v4"
	retry5 "github.com/avast/retry-go/v5"
	"github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/go-kit/kit/endpoint"
	"github.com/go-kit/kit/sd/lb"
	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	goretry "github.com/sethvargo/go-retry"

	"example.com/fixtures/gen/billingapi"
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

func (a *Adapter) RetryGo() error {
	return retry.Do(a.poll,
		retry.Attempts(a.attempts),
		retry.Delay(200*time.Millisecond), // want "R-RES-CFG-X1"
		retry.MaxDelay(time.Second),
	)
}

func (a *Adapter) RetryGoV3() error {
	return retry3.Do(a.poll, retry3.Attempts(3)) // want "R-RES-CFG-X1"
}

func (a *Adapter) RetryGoV5() error {
	return retry5.New(retry5.Attempts(3), retry5.Delay(time.Second)).Do(a.poll) // want "R-RES-CFG-X1"
}

func (a *Adapter) BackoffFields() error {
	b := backoff.NewExponentialBackOff()
	b.InitialInterval = 100 * time.Millisecond // want "R-RES-CFG-X1"
	b.Multiplier = 1.5
	return backoff.Retry(a.poll, b)
}

func (a *Adapter) BackoffWrapped() error {
	return backoff.Retry(a.poll, backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Second), 3)) // want "R-RES-CFG-X1"
}

func (a *Adapter) BackoffV5(ctx context.Context) (bool, error) {
	return backoff5.Retry(ctx, func() (bool, error) { return true, a.fetch(ctx) }, backoff5.WithMaxTries(4)) // want "R-RES-CFG-X1"
}

func (a *Adapter) Sethvargo(ctx context.Context) error {
	return goretry.Do(ctx, goretry.WithMaxRetries(3, goretry.NewExponential(time.Second)), a.fetch) // want "R-RES-CFG-X1"
}

func (a *Adapter) Retrier() error {
	return retrier.New(retrier.ExponentialBackoff(3, time.Second), nil).Run(a.poll) // want "R-RES-CFG-X1"
}

func (a *Adapter) RetrierSlice() error {
	return retrier.New([]time.Duration{time.Second, 2 * time.Second}, nil).Run(a.poll) // want "R-RES-CFG-X1"
}

func Failsafe() retrypolicy.RetryPolicy[*http.Response] {
	return failsafehttp.NewRetryPolicyBuilder().WithBackoff(time.Second, 10*time.Second).WithMaxRetries(3).Build() // want "R-RES-CFG-X1"
}

func Retryable() *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.RetryMax = 3 // want "R-RES-CFG-X1"
	client.RetryWaitMax = 5 * time.Second
	return client
}

func Resty() *resty.Client {
	return resty.New().
		SetTimeout(5 * time.Second).
		SetRetryCount(3). // want "R-RES-CFG-X1"
		SetRetryWaitTime(time.Second)
}

func GoKit(balancer lb.Balancer, budget time.Duration) endpoint.Endpoint {
	attempts := 3
	return lb.Retry(attempts, budget, balancer) // want "R-RES-CFG-X1"
}

func (a *Adapter) Loop() (err error) {
	for attempt := 0; attempt < 3; attempt++ { // want "R-RES-CFG-X1"
		if err = a.poll(); err == nil {
			return nil
		}
	}
	return err
}

func (a *Adapter) ConfiguredLoop() (err error) {
	for attempt := uint(1); attempt <= a.attempts; attempt++ {
		if err = a.poll(); err == nil {
			return nil
		}
	}
	return err
}

func (a *Adapter) Configured() error {
	return retry.Do(a.poll, retry.Attempts(a.attempts+1), retry.MaxDelay(a.budget))
}

func (a *Adapter) LibraryDefaults() error {
	return backoff.Retry(a.poll, backoff.NewExponentialBackOff())
}

func NoRetries() *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.RetryMax = 0
	return client
}
