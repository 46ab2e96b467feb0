// Timeout transports: one cancels on return, the others when the body is closed.

package responses

import (
	"context"
	"io"
	"net/http"
	"time"
)

type Hasty struct {
	Next  http.RoundTripper
	Limit time.Duration
}

func (t Hasty) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(req.Context(), t.Limit)
	defer cancel()
	return t.Next.RoundTrip(req.WithContext(ctx)) // want "R-RES-GO-6"
}

type cancelOnClose struct {
	io.ReadCloser
	cancel context.CancelFunc
}

func (b cancelOnClose) Close() error {
	defer b.cancel()
	return b.ReadCloser.Close()
}

type Patient struct {
	Next  http.RoundTripper
	Limit time.Duration
}

func (t Patient) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(req.Context(), t.Limit)
	resp, err := t.Next.RoundTrip(req.WithContext(ctx))
	if err != nil {
		cancel()
		return nil, err
	}
	resp.Body = cancelOnClose{resp.Body, cancel}
	return resp, nil
}

type CancelOnError struct {
	Next  http.RoundTripper
	Limit time.Duration
}

func (t CancelOnError) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	ctx, cancel := context.WithTimeout(req.Context(), t.Limit)
	defer func() {
		if err != nil {
			cancel()
		}
	}()
	if resp, err = t.Next.RoundTrip(req.WithContext(ctx)); err != nil {
		return nil, err
	}
	resp.Body = cancelOnClose{resp.Body, cancel}
	return resp, nil
}
