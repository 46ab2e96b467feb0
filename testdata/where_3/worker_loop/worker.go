// A worker that waits only after a failure runs on no schedule.

package workerloop

import (
	"context"
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
)

func next(url string, attempts uint) error {
	return retry.Do(func() error { _, err := http.Get(url); return err }, retry.Attempts(attempts))
}

func Work(ctx context.Context, url string, attempts uint, rest time.Duration) {
	for ctx.Err() == nil {
		if err := next(url, attempts); err != nil {
			time.Sleep(rest)
		}
	}
}
