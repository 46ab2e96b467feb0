// Retry wrappers, which are judged where work is handed in.

package again

import (
	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
)

func Stubbornly[T any](fn func() (T, error)) (T, error) {
	return backoff.RetryWithData(fn, backoff.NewExponentialBackOff())
}

func Times(n uint, fn func() error) error { return retry.Do(fn, retry.Attempts(n)) }

func Loop(n int, fn func() error) (err error) {
	for i := 0; i < n; i++ {
		if err = fn(); err == nil {
			return nil
		}
	}
	return err
}
