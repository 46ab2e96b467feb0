// Breakers inside transports.

package statuses

import (
	"errors"
	"net/http"

	"github.com/sony/gobreaker/v2"
)

type Blind struct {
	next http.RoundTripper
	cb   *gobreaker.CircuitBreaker[*http.Response]
}

func (t *Blind) RoundTrip(req *http.Request) (*http.Response, error) {
	return t.cb.Execute(func() (*http.Response, error) { return t.next.RoundTrip(req) }) // want "R-RES-GO-5"
}

type BlindTwoStep struct {
	next http.RoundTripper
	cb   *gobreaker.TwoStepCircuitBreaker[any]
}

func (t *BlindTwoStep) RoundTrip(req *http.Request) (*http.Response, error) {
	done, err := t.cb.Allow() // want "R-RES-GO-5"
	if err != nil {
		return nil, err
	}
	resp, err := t.next.RoundTrip(req)
	done(err)
	return resp, err
}

type Sighted struct {
	next http.RoundTripper
	cb   *gobreaker.TwoStepCircuitBreaker[any]
}

func (t *Sighted) RoundTrip(req *http.Request) (*http.Response, error) {
	done, err := t.cb.Allow()
	if err != nil {
		return nil, err
	}
	resp, err := t.next.RoundTrip(req)
	if err == nil && resp.StatusCode >= http.StatusInternalServerError {
		done(errors.New(resp.Status))
		return resp, nil
	}
	done(err)
	return resp, err
}
