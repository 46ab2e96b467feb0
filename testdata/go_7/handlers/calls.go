// The calls that the breakers in this package guard.

package handlers

import (
	"context"
	"errors"
	"net/http"
	"os"
	"time"
)

var (
	upstream = os.Getenv("UPSTREAM_URL")
	client   = &http.Client{Timeout: time.Second}
)

type statusError struct{ code int }

func (e statusError) Error() string { return http.StatusText(e.code) }

// lenient fails on a 5xx, and when ctx is cancelled.
func lenient(ctx context.Context) (int, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodHead, upstream, nil)
	resp, err := client.Do(req)
	if err != nil {
		return 0, err
	}
	if resp.StatusCode >= 500 || resp.StatusCode == http.StatusTooManyRequests {
		return 0, statusError{resp.StatusCode}
	}
	return resp.StatusCode, nil
}

// strict cannot be cancelled, but fails on a 404.
func strict() (int, error) {
	resp, err := client.Head(upstream)
	if err != nil {
		return 0, err
	}
	if resp.StatusCode != http.StatusOK {
		return 0, statusError{resp.StatusCode}
	}
	return resp.StatusCode, nil
}

func callersFault(err error) bool {
	var se statusError
	return errors.Is(err, context.Canceled) || errors.As(err, &se) && se.code < 500
}
