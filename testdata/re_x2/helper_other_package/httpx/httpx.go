package httpx

import (
	"net/http"
)

type StatusError struct{ Code int }

func (e *StatusError) Error() string { return http.StatusText(e.Code) }

func Check(code int) error {
	if code < 200 || code > 299 {
		return &StatusError{code}
	}
	return nil
}
