// Retry limits in failsafe-go 0.6 and go-retry 0.3.

package feeds

import (
	"context"
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/sethvargo/go-retry"
)

func download(u string) error {
	resp, err := http.Get(u)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Unlimited(u string) error {
	return failsafe.Run(func() error { return download(u) }, retrypolicy.Builder[any]().WithMaxRetries(-1).Build()) // want "R-RES-WHERE-3"
}

func Defaults(u string) error {
	return failsafe.Run(func() error { return download(u) }, retrypolicy.WithDefaults[any]())
}

func attempt(u string) retry.RetryFunc {
	return func(context.Context) error { return retry.RetryableError(download(u)) }
}

func Forever(ctx context.Context, u string) error {
	return retry.Do(ctx, retry.NewFibonacci(time.Second), attempt(u)) // want "R-RES-WHERE-3"
}

func ShortDuration(ctx context.Context, u string) error {
	return retry.Do(ctx, retry.WithMaxDuration(10*time.Second, retry.NewFibonacci(time.Second)), attempt(u))
}
