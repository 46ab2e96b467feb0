// A project's own generic retry.

package persist

import "github.com/cenkalti/backoff/v4"

func Get[T any](fn func() (T, error)) (T, error) {
	return backoff.RetryWithData(fn, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 2))
}
