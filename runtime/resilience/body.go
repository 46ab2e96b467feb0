package resilience

import (
	"context"
	"io"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/reslint/reslint/runtime/internal/attempt"
	"github.com/reslint/reslint/runtime/internal/timeout"
)

// heldBody keeps a call open while its body is read, and ends it at EOF, a
// failed read, Close or the end of the attempt's context.
type heldBody struct {
	body      io.ReadCloser
	ctx       *attempt.Context
	hasLength bool // the transport verifies that the body is complete
	isReading atomic.Bool

	mu           sync.Mutex
	call         call
	stopWatching func() bool
	readErr      error // what Read returns from now on; set once
	closeErr     error
}

func (c *call) holdBody(body io.ReadCloser, hasLength bool) io.ReadCloser {
	b := &heldBody{body: body, ctx: c.attempt.ctx, hasLength: hasLength, call: c.transferOwnership()}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stopWatching = context.AfterFunc(b.ctx, func() { _ = b.endCall(getContextError(b.ctx), b.isReading.Load()) })
	return b
}

// getContextError returns the timeout that ended ctx, or else an error that matches both its Err and its cause.
func getContextError(ctx context.Context) error {
	cause := context.Cause(ctx)
	if _, isTimeout := cause.(*timeout.Error); isTimeout {
		return cause
	}
	return addReason(ctx.Err(), cause)
}

func (b *heldBody) Read(p []byte) (int, error) {
	b.mu.Lock()
	err := b.readErr
	b.mu.Unlock()
	if err != nil {
		return 0, err
	}
	b.isReading.Store(true)
	defer b.isReading.Store(false)
	if b.ctx.Kind == attempt.Streaming {
		b.ctx.GetWatchdog().BeginOperation()
		defer b.ctx.GetWatchdog().EndOperation()
	}
	n, err := b.body.Read(p)
	if err == nil {
		b.ctx.RecordProgress()
		return n, nil
	}
	if err == io.EOF && !b.hasLength && b.ctx.Err() != nil {
		// A server may end a response cleanly when it sees the cancellation.
		err = getContextError(b.ctx)
	}
	return n, b.endCall(err, err != io.EOF)
}

func (b *heldBody) Close() error {
	_ = b.endCall(http.ErrBodyReadAfterClose, false)
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.closeErr
}

// endCall ends the call, once, and returns the error that ended it. Only a failed
// read changes the result: the system is not at fault if the caller leaves a
// response unread until the timeout.
func (b *heldBody) endCall(err error, isReadFailure bool) error {
	b.mu.Lock()
	if b.readErr != nil {
		defer b.mu.Unlock()
		return b.readErr
	}
	defer b.call.endCall() // runs hooks, so after the unlock
	defer b.mu.Unlock()
	b.stopWatching()
	switch {
	case isReadFailure:
		if !b.call.classifyInterruption(err) {
			b.call.setFailed(err)
		}
		b.readErr = b.call.report.Err
	case err == io.EOF, err == http.ErrBodyReadAfterClose:
		b.readErr = err
	default:
		b.readErr = sanitizeError(err)
	}
	b.closeErr = b.body.Close()
	return b.readErr
}
