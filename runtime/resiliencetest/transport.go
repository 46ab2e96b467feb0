package resiliencetest

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"

	"github.com/reslint/reslint/runtime/internal/httptransport"
	"github.com/reslint/reslint/runtime/resilience"
)

// Transport is an http.RoundTripper that injects one [Fault] into each of its first
// requests, and serves the rest from a handler in memory. It is safe for concurrent use.
type Transport struct {
	handler      http.Handler
	faults       []Fault
	requestCount atomic.Int64
}

// NewTransport returns a Transport whose nth request meets the nth of faults; a nil fault is none.
// A response is buffered until handler returns. A nil handler responds 200 with no body.
func NewTransport(handler http.Handler, faults ...Fault) *Transport {
	return &Transport{handler: handler, faults: slices.Clone(faults)}
}

// NewClient returns a client that sends every request to t, under policy as [resilience.WithPolicy] does.
func (t *Transport) NewClient(policy *resilience.Policy) *http.Client {
	replacePool := resilience.WithTransportWrapper(func(http.RoundTripper) http.RoundTripper { return t })
	return resilience.NewHTTPClient(policy.Config(), resilience.WithPolicy(policy), replacePool)
}

// RequestCount returns the number of requests so far, with those that met a fault.
func (t *Transport) RequestCount() int { return int(t.requestCount.Load()) }

// RoundTrip implements http.RoundTripper.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	defer httptransport.CloseBody(req)
	if err := req.Context().Err(); err != nil {
		return nil, err
	}
	if index := t.requestCount.Add(1) - 1; index < int64(len(t.faults)) && t.faults[index] != nil {
		return t.faults[index](req, t.handler)
	}
	return serveRequest(req, t.handler)
}

func serveRequest(req *http.Request, handler http.Handler) (*http.Response, error) {
	recorder, incoming := httptest.NewRecorder(), req.Clone(req.Context())
	incoming.RequestURI = req.URL.RequestURI()
	if incoming.Body == nil {
		incoming.Body = http.NoBody
	}
	if handler != nil {
		handler.ServeHTTP(recorder, incoming)
	}
	if err := req.Context().Err(); err != nil {
		return nil, err
	}
	resp := recorder.Result()
	resp.Request = req
	return resp, nil
}
