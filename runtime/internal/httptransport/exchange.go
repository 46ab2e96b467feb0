package httptransport

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reslint/reslint/runtime/internal/attempt"
	"github.com/reslint/reslint/runtime/internal/timeout"
)

// exchange is one request with its response, and the context under which net/http sends it.
type exchange struct {
	context.Context
	watchdog *timeout.Watchdog // its own, or that of its attempt
	pool     *pool
	attempt  *attempt.Context // nil outside a policy
	start    time.Time

	trace         httptrace.ClientTrace
	hasConnection atomic.Bool
	isReused      atomic.Bool
	sendCount     atomic.Int32
	usesProxy     bool // used only by the goroutine of RoundTrip
	body          body

	waitMu    sync.Mutex
	waitState waitState
}

type exchangeKey struct{}

func newExchange(parent context.Context, pool *pool, current *attempt.Context) *exchange {
	read, total := pool.limits.Read, pool.limits.Total
	isWholeAttempt := current != nil && current.Kind == attempt.Request && parent == context.Context(current)
	if isWholeAttempt && *current.Limits.Read == *read && *current.Limits.Total == *total {
		return &exchange{Context: parent, watchdog: current.GetWatchdog(), pool: pool, attempt: current, start: current.Start}
	}
	e := &exchange{watchdog: new(timeout.Watchdog), pool: pool, attempt: current, start: time.Now()}
	deadline, hasDeadline := parent.Deadline()
	endsSooner := hasDeadline && !deadline.After(e.start.Add(total.Limit))
	if endsSooner || current != nil && current.Kind == attempt.Streaming {
		total = nil
	}
	e.watchdog.Start(parent, e.start, read, total)
	e.Context = e.watchdog.Context
	return e
}

// release ends the context, unless it is the attempt's.
func (e *exchange) release() {
	if e.attempt == nil || e.watchdog != e.attempt.GetWatchdog() {
		e.watchdog.Stop()
	}
}

// Value implements context.Context.
func (e *exchange) Value(key any) any {
	if key == (exchangeKey{}) {
		return e
	}
	return e.Context.Value(key)
}

func getExchange(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

// traceConnection returns the context for the outgoing request.
func (e *exchange) traceConnection() context.Context {
	e.trace.GotConn = func(info httptrace.GotConnInfo) {
		e.hasConnection.Store(true)
		e.isReused.Store(info.Reused)
		e.sendCount.Add(1)
		e.setWaitState(notWaiting)
	}
	e.trace.WroteRequest = func(httptrace.WroteRequestInfo) { e.setWaitState(waiting) }
	return httptrace.WithClientTrace(e, &e.trace)
}

// maxSendCount allows one resend, for an idle connection that the server closed as the request left.
const maxSendCount = 2

var errResendLimit = errors.New("the connection closed before a response, and again after one resend")

// prepareSend returns the proxy for the next try. Left alone, net/http resends an
// idempotent request whose connection breaks once for each idle connection.
func (e *exchange) prepareSend(req *http.Request, selectProxy func(*http.Request) (*url.URL, error)) (*url.URL, error) {
	switch sendCount := e.sendCount.Load(); {
	case sendCount >= maxSendCount:
		return nil, errResendLimit
	case sendCount > 0:
		// The other idle connections are probably as stale, so the resend gets a new one.
		e.pool.transport.CloseIdleConnections()
	}
	e.hasConnection.Store(false)
	if selectProxy == nil {
		return nil, nil
	}
	proxy, err := selectProxy(req)
	if e.usesProxy = proxy != nil; e.usesProxy {
		// net/http waits a minute for the response to CONNECT, and without limit for that of SOCKS.
		e.setWaitState(waiting)
	}
	return proxy, err
}

// waitState says whether the read timeout is running for a proxy's tunnel or a response's headers.
type waitState uint8

const (
	notWaiting waitState = iota
	waiting
	// returned is final: a request may be written to its end after the response has arrived.
	returned
)

func (e *exchange) setWaitState(next waitState) {
	e.waitMu.Lock()
	defer e.waitMu.Unlock()
	switch {
	case e.waitState == returned, e.waitState == next:
		return
	case next == waiting:
		e.watchdog.BeginOperation()
	case e.waitState == waiting:
		e.watchdog.EndOperation()
	}
	e.waitState = next
}

// hasAbandonedTunnel reports whether the context ended while the proxy was connecting.
func (e *exchange) hasAbandonedTunnel() bool {
	return e.usesProxy && !e.hasConnection.Load() && e.Err() != nil
}

// getTimeout returns the read or total timeout that ended the exchange, or nil.
func (e *exchange) getTimeout() *timeout.Error {
	cause, _ := context.Cause(e).(*timeout.Error)
	return cause
}

// translateError makes the timeouts of a round trip match timeout.ErrExceeded.
func (e *exchange) translateError(err error) error {
	if expired := e.getTimeout(); expired != nil {
		return expired
	}
	if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() && e.Err() == nil {
		return &poolTimeoutError{err}
	}
	return err
}

// timedOutOnReusedConnection reports whether err suggests that a pooled connection is dead.
func (e *exchange) timedOutOnReusedConnection(err error) bool {
	isCallerTimeout := errors.Is(err, context.DeadlineExceeded) && time.Since(e.start) >= timeout.MinAttemptDuration
	return e.hasConnection.Load() && e.isReused.Load() && (isCallerTimeout || errors.Is(err, timeout.ErrExceeded))
}

// poolTimeoutError is the pool's dial or handshake timeout.
type poolTimeoutError struct{ error }

func (e *poolTimeoutError) Unwrap() error        { return e.error }
func (e *poolTimeoutError) Timeout() bool        { return true }
func (e *poolTimeoutError) Is(target error) bool { return target == timeout.ErrExceeded }
