package resilience

import (
	"cmp"
	"errors"
	"net/http"
	"reflect"
	"time"

	"github.com/reslint/reslint/runtime/internal/causes"
	"github.com/reslint/reslint/runtime/internal/httpstatus"
	"github.com/reslint/reslint/runtime/internal/httptransport"
)

// StatusError is an HTTP status that is not a success. It holds nothing of the
// request or of the response's body.
type StatusError struct {
	Code int
	// RetryAfter is the wait that the response asked for, or zero.
	RetryAfter time.Duration
}

func (e *StatusError) Error() string { return httpstatus.Status(*e).String() }

// StatusCode returns Code.
func (e *StatusError) StatusCode() int { return e.Code }

// CheckStatus returns a [*StatusError] unless the status of resp is 2xx or 304.
// Any other 3xx is a redirect that the client did not follow. If the client did
// follow a 301 or 302 by replacing the request with a GET, the error has that status.
// CheckStatus is for an operation that decodes the body itself, and leaves the body to it.
func CheckStatus(resp *http.Response) error {
	if resp == nil {
		return errors.New("resilience: CheckStatus was given no response")
	}
	resp = cmp.Or(httptransport.FindLossyRedirect(resp.Request), resp)
	if resp.StatusCode >= 200 && resp.StatusCode < 300 || resp.StatusCode == http.StatusNotModified {
		return nil
	}
	return newStatusError(resp.StatusCode, resp)
}

// isErrorStatus reports whether a result with the status code becomes an error.
func isErrorStatus(code int) bool {
	return code >= 500 || code == http.StatusRequestTimeout || code == http.StatusTooManyRequests
}

// isTransientStatus leaves out the 5xx that describe the request, not the health of the system.
func isTransientStatus(code int) bool {
	return isErrorStatus(code) && code != http.StatusNotImplemented && code != http.StatusHTTPVersionNotSupported
}

// checkResultStatus returns the error for a result whose status is a failure.
func checkResultStatus(result any) error {
	var code int
	switch r := result.(type) {
	case *http.Response:
		if r == nil {
			return nil
		}
		if redirect := httptransport.FindLossyRedirect(r.Request); redirect != nil {
			return newStatusError(redirect.StatusCode, redirect)
		}
		code = r.StatusCode
	case interface{ StatusCode() int }:
		if v := reflect.ValueOf(r); v.Kind() != reflect.Pointer || !v.IsNil() {
			code = r.StatusCode()
		}
	}
	if !isErrorStatus(code) || code > httpstatus.MaxCode {
		return nil
	}
	return newStatusError(code, result)
}

func newStatusError(code int, source any) *StatusError {
	return new(StatusError(httpstatus.New(code, source)))
}

// findStatus finds the outermost cause of err that has an HTTP status, and
// reports whether that is a *StatusError already.
func findStatus(err error) (status *StatusError, isStatusError bool) {
	for cause := range causes.Of(err) {
		if status, ok := cause.(*StatusError); ok {
			return status, true
		}
		if carried, ok := httpstatus.CarriedBy(cause); ok {
			return new(StatusError(carried)), false
		}
	}
	return nil, false
}
