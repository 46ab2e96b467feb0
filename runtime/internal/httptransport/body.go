package httptransport

import (
	"context"
	"io"
	"net/http"
	"sync/atomic"

	"github.com/reslint/reslint/runtime/internal/attempt"
)

// BrokenBodyError is the error of a response body that broke off before its end.
type BrokenBodyError struct{ Cause error }

func (e *BrokenBodyError) Error() string { return e.Cause.Error() }

// Unwrap returns the error of the connection.
func (e *BrokenBodyError) Unwrap() error { return e.Cause }

// body applies the read timeout to each gap in a response body, which net/http
// does not, and reports the body's progress and end to the attempt.
type body struct {
	exchange   *exchange
	source     io.ReadCloser
	hasLength  bool
	isReported bool // as a stream of the attempt
	hasEnded   atomic.Bool
	readErr    error // what Read returns from now on
}

func (e *exchange) wrapBody(resp *http.Response) io.ReadCloser {
	b := &e.body
	b.exchange, b.source, b.hasLength = e, resp.Body, resp.ContentLength >= 0
	// The policy's transport observes the body of an attempt that is one request.
	if b.isReported = e.attempt != nil && e.attempt.Kind != attempt.Request; b.isReported {
		e.attempt.BeginStream()
	}
	return b
}

func (b *body) Read(p []byte) (int, error) {
	if b.readErr != nil {
		return 0, b.readErr
	}
	b.exchange.watchdog.BeginOperation()
	n, err := b.source.Read(p)
	b.exchange.watchdog.EndOperation()
	if err != nil {
		b.readErr = b.translateError(err)
		b.endStream(b.readErr)
	} else if current := b.exchange.attempt; current != nil {
		current.RecordProgress()
	}
	return n, b.readErr
}

func (b *body) translateError(err error) error {
	e := b.exchange
	switch {
	case err == io.EOF && (b.hasLength || e.Err() == nil):
		// Without a length, EOF after a cancellation proves nothing: a server may
		// end its response cleanly when it sees the connection close.
		return io.EOF
	case b.hasEnded.Load():
		return http.ErrBodyReadAfterClose
	case e.getTimeout() != nil:
		return e.getTimeout()
	case e.Err() != nil:
		return context.Cause(e)
	}
	return &BrokenBodyError{err}
}

func (b *body) Close() error {
	defer b.exchange.release()
	b.endStream(nil)
	return b.source.Close()
}

func (b *body) endStream(err error) {
	if b.hasEnded.Swap(true) || !b.isReported {
		return
	}
	if err == io.EOF {
		err = nil
	}
	b.exchange.attempt.EndStream(err)
}
