// Retrying a health probe is waiting for start-up.

package await

import (
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
)

func Ready(base string) (*http.Response, error) {
	return backoff.RetryWithData(func() (*http.Response, error) { return http.Get(base + "/readyz") }, backoff.NewExponentialBackOff())
}

type Search struct{ base string }

func (s Search) Ping() error {
	_, err := http.Head(s.base)
	return err
}

func Up(s Search) error { return retry.Do(s.Ping, retry.Attempts(0)) }
