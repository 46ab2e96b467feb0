// A back-off of go-retry 0.3 counts its attempts, so it cannot be shared.

package feeds

import (
	"context"
	"net/http"
	"time"

	"github.com/sethvargo/go-retry"
)

type Adapter struct{ waits retry.Backoff }

func New(base time.Duration, retries uint64) *Adapter {
	return &Adapter{waits: retry.WithMaxRetries(retries, retry.NewExponential(base))}
}

func download(u string) error {
	resp, err := http.Get(u)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (a *Adapter) Shared(ctx context.Context, u string) error {
	return retry.Do(ctx, a.waits, func(context.Context) error { return retry.RetryableError(download(u)) }) // want "R-RES-GO-4"
}

func PerCall(ctx context.Context, u string, base time.Duration) error {
	return retry.Do(ctx, retry.NewExponential(base), func(context.Context) error { return retry.RetryableError(download(u)) })
}
