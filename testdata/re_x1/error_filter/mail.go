// A hand-written retry's test of the error says nothing of the method.

package errorfilter

import (
	"net/http"
	"strings"
)

func again(attempts int, retryable func(error) bool, work func() error) (err error) {
	for range attempts {
		if err = work(); err == nil || !retryable(err) {
			break
		}
	}
	return err
}

func Send(url, mail string, attempts int, retryable func(error) bool) error {
	return again(attempts, retryable, func() error { // want "R-RES-RE-X1"
		_, err := http.Post(url, "text/plain", strings.NewReader(mail))
		return err
	})
}
