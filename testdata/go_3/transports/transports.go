// Retrying transports carry bodies, so they have to renew them.

package transports

import (
	"bytes"
	"io"
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
)

type Looping struct {
	Next     http.RoundTripper
	Attempts int
}

func (t Looping) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	for range t.Attempts { // want "R-RES-GO-3"
		if resp, err = t.Next.RoundTrip(req); err == nil {
			break
		}
	}
	return resp, err
}

type Library struct{ Next http.RoundTripper }

func (t Library) RoundTrip(req *http.Request) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return t.Next.RoundTrip(req.Clone(req.Context())) }) // want "R-RES-GO-3"
}

type Buffering struct{ Next http.RoundTripper }

func (t Buffering) RoundTrip(req *http.Request) (*http.Response, error) {
	var doc []byte
	if req.Body != nil {
		var err error
		if doc, err = io.ReadAll(req.Body); err != nil {
			return nil, err
		}
	}
	return retry.DoWithData(func() (*http.Response, error) {
		attempt := req.Clone(req.Context())
		attempt.Body = io.NopCloser(bytes.NewReader(doc))
		return t.Next.RoundTrip(attempt)
	})
}

type Rewinding struct {
	Next     http.RoundTripper
	Attempts int
}

func rewind(req *http.Request) (err error) {
	if req.GetBody != nil {
		req.Body, err = req.GetBody()
	}
	return err
}

func (t Rewinding) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	for range t.Attempts {
		if resp, err = t.Next.RoundTrip(req); err == nil {
			break
		}
		if err := rewind(req); err != nil {
			return nil, err
		}
	}
	return resp, err
}

// failsafe-go's transport renews the body itself.
func Failsafe(next http.RoundTripper) http.RoundTripper {
	return failsafehttp.NewRoundTripper(next, failsafehttp.NewRetryPolicyBuilder().Build())
}
