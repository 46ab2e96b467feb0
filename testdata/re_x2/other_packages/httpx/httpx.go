// A project's own status check, and retries with and without a filter.

package httpx

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/avast/retry-go/v4"
)

var ErrRejected = errors.New("rejected")

func Check(resp *http.Response) error {
	if resp.StatusCode >= 500 {
		return errors.New(resp.Status)
	}
	if resp.StatusCode >= 300 {
		return fmt.Errorf("%w: %s", ErrRejected, resp.Status)
	}
	return nil
}

func Always(fn func() error) error { return retry.Do(fn) }

func Wisely(fn func() error) error {
	return retry.Do(fn, retry.RetryIf(func(err error) bool { return !errors.Is(err, ErrRejected) }))
}
