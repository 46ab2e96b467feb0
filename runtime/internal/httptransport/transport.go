// Package httptransport is the transport of resilience.NewHTTPClient: a connection
// pool with a system's timeouts, failover from dead connections, and redirects
// that neither lose a request body nor leak a credential.
package httptransport

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"

	"github.com/reslint/reslint/runtime/internal/attempt"
)

// Options configure the connections of a [Transport].
type Options struct {
	TLS   *tls.Config
	Dial  func(ctx context.Context, network, address string) (net.Conn, error)
	Proxy func(*http.Request) (*url.URL, error) // nil for no proxy
	H2C   bool
}

// Transport is an http.RoundTripper. It replaces its pool when the settings
// change or the connections stop responding; running requests keep the old one.
type Transport struct {
	options Options
	pool    atomic.Pointer[pool]
}

// New returns a Transport that applies limits until it sends a request under an updated policy of the same system.
func New(limits *attempt.Limits, options Options) *Transport {
	t := &Transport{options: options}
	t.pool.Store(newPool(limits, &t.options))
	return t
}

// RoundTrip implements http.RoundTripper.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	return t.Send(req.Context(), req)
}

// Send is RoundTrip under ctx instead of the request's context.
func (t *Transport) Send(ctx context.Context, req *http.Request) (*http.Response, error) {
	header, err := checkRedirect(req)
	if err != nil {
		CloseBody(req)
		return nil, err
	}
	current := attempt.FromContext(ctx)
	e := newExchange(ctx, t.selectPool(current), current)
	outgoing := req.WithContext(e.traceConnection())
	outgoing.Header = header

	resp, err := e.pool.transport.RoundTrip(outgoing)
	e.setWaitState(returned)
	if err == nil && e.Err() != nil {
		// A server may send an empty response when it sees the cancellation.
		_ = resp.Body.Close()
		err = context.Cause(e)
	}
	if err != nil {
		defer e.release()
		err = e.translateError(err)
		t.recoverPool(e, req.URL, err)
		return nil, err
	}
	e.pool.recordResponse(req.URL.Host)
	resp.Request = req
	if resp.Body == http.NoBody || resp.StatusCode == http.StatusSwitchingProtocols {
		e.release()
	} else {
		resp.Body = e.wrapBody(resp)
	}
	return resp, nil
}

// CloseIdleConnections closes the idle connections of the current pool.
func (t *Transport) CloseIdleConnections() { t.pool.Load().transport.CloseIdleConnections() }

// selectPool returns the current pool, after it has taken any newer settings that the attempt carries.
func (t *Transport) selectPool(current *attempt.Context) *pool {
	for {
		selected := t.pool.Load()
		if current == nil || current.Limits.Revision <= selected.limits.Revision || current.Limits.System != selected.limits.System {
			return selected
		}
		t.replacePool(selected, selected.withLimits(current.Limits, &t.options))
	}
}

func (t *Transport) replacePool(previous, next *pool) {
	if t.pool.CompareAndSwap(previous, next) && next.transport != previous.transport {
		previous.retire()
	}
}

// recoverPool keeps the cause of a failed exchange from failing the next ones.
func (t *Transport) recoverPool(e *exchange, target *url.URL, err error) {
	switch {
	case e.hasAbandonedTunnel():
		// net/http goes on waiting for the abandoned tunnel, which occupies a connection slot. This cancels it.
		e.pool.transport.CloseIdleConnections()
	case e.timedOutOnReusedConnection(err) && !e.pool.hasRespondedSince(target.Host, e.start):
		// After a failover the pooled connections are silently dead. Closing them would
		// abort other requests if the host is merely slow, so later requests get new ones.
		t.replacePool(e.pool, newPool(e.pool.limits, &t.options))
	}
}

// CloseBody closes the body of a request that is not sent, as a RoundTripper must.
func CloseBody(req *http.Request) {
	if req.Body != nil {
		_ = req.Body.Close()
	}
}
