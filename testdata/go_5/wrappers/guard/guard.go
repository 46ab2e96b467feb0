// A project's own breakers, one of which checks the status for its callers.

package guard

import (
	"errors"
	"net/http"

	"github.com/sony/gobreaker/v2"
)

func Run[T any](cb *gobreaker.CircuitBreaker[T], fn func() (T, error)) (T, error) {
	return cb.Execute(fn)
}

func Check(resp *http.Response, err error) (*http.Response, error) {
	if err == nil && resp.StatusCode >= http.StatusInternalServerError {
		return nil, errors.Join(errors.New(resp.Status), resp.Body.Close())
	}
	return resp, err
}

func HTTP(cb *gobreaker.CircuitBreaker[*http.Response], fn func() (*http.Response, error)) (*http.Response, error) {
	return cb.Execute(func() (*http.Response, error) { return Check(fn()) })
}
