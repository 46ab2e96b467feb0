package resilience

import (
	"context"
	"io"
	"net/http"
	"reflect"
	"sync"
	"time"

	"github.com/reslint/reslint/runtime/internal/attempt"
	"github.com/reslint/reslint/runtime/internal/streamtype"
)

// boxResult returns any(result), or nil for a type that can have neither a status
// nor a stream. That saves an allocation for numbers, strings and slices.
func boxResult[T any](result T) any {
	switch resultType := reflect.TypeFor[T](); resultType.Kind() {
	case reflect.Interface, reflect.Pointer, reflect.Struct, reflect.Chan, reflect.Func:
	default:
		if resultType.NumMethod() == 0 {
			return nil
		}
	}
	return result
}

// holdResult keeps the attempt's context alive for a result that is still being
// read, and returns the result for the caller. dynamic is boxResult(result).
func holdResult[T any](c *call, result T, dynamic any) T {
	if resp, ok := dynamic.(*http.Response); ok {
		c.holdResponse(resp)
		return result
	}
	description := streamtype.Describe(dynamic)
	isStream := description.IsStream || description.HasResponse && c.attempt.ctx.GetStreams().OpenCount > 0
	if !isStream && c.kind != attempt.Streaming {
		return result
	}
	if body, ok := dynamic.(io.ReadCloser); ok && reflect.TypeFor[T]() == reflect.TypeFor[io.ReadCloser]() {
		return any(c.holdBody(body, false)).(T)
	}
	if body := description.FindBodyField(dynamic); body != nil {
		*body = c.holdBody(*body, false)
		return result
	}
	c.holdOpaqueStream(dynamic, isStream)
	return result
}

func (c *call) holdResponse(resp *http.Response) {
	// After 101 the body is the connection itself, which is writable and outlives the context.
	if resp == nil || resp.Body == nil || resp.Body == http.NoBody || resp.StatusCode == http.StatusSwitchingProtocols {
		return
	}
	if _, isBuffered := resp.Body.(*bufferedBody); !isBuffered {
		resp.Body = c.holdBody(resp.Body, resp.ContentLength > 0)
	}
}

// closeResult closes a stream that the caller will not receive. runCall closes an *http.Response.
func closeResult(result any) {
	if closer, ok := result.(io.Closer); ok && streamtype.Describe(result).IsStream {
		_ = closer.Close()
	}
}

// transferOwnership returns the copy of the call that a returned stream will end.
func (c *call) transferOwnership() call {
	if c.kind == attempt.Streaming && c.attempt.breakerPermit != nil && c.attempt.breakerPermit.state == HalfOpen {
		// A stream may last for hours, so as a probe it counts when it opens.
		c.releaseBreakerPermit()
		c.policy.breaker.notifyStateChanges()
	}
	transferred := *c
	c.isTransferred = true
	return transferred
}

// grpcStream is the part of grpc.ClientStream that identifies it. Its context ends with the stream.
type grpcStream interface {
	Context() context.Context
	RecvMsg(any) error
}

// opaqueStream keeps a call open for a result that cannot be wrapped, and learns
// of its end from the transport or from the context of a gRPC stream.
type opaqueStream struct {
	mu           sync.Mutex
	call         call
	hasEnded     bool
	stopWatching func() bool
}

func (c *call) holdOpaqueStream(result any, isStream bool) {
	ctx := c.attempt.ctx
	s := &opaqueStream{call: c.transferOwnership()}
	s.mu.Lock()
	s.stopWatching = context.AfterFunc(ctx, func() { s.endStream(nil, true) })
	s.mu.Unlock()

	streams := ctx.WatchStreams(func(err error) { s.endStream(err, true) })
	rpc, isGRPC := result.(grpcStream)
	switch {
	case streams.OpenCount > 0:
	case isGRPC && isStream && streams.EndedCount == 0:
		context.AfterFunc(rpc.Context(), func() { s.endStream(nil, true) })
	case isGRPC && isStream:
		s.endStream(streams.Err, true)
	case c.kind == attempt.Streaming && isStream && streams.EndedCount == 0:
		// A Connect stream opens on its first Send; one of another transport is never reported.
		time.AfterFunc(ctx.Limits.Total.Limit, func() {
			if ctx.GetStreams().OpenCount == 0 {
				s.endStream(nil, false)
			}
		})
	default:
		s.endStream(nil, !isStream)
	}
}

// endStream ends the call, once. isComplete means that the stream is known to have ended.
func (s *opaqueStream) endStream(err error, isComplete bool) {
	s.mu.Lock()
	hadEnded := s.hasEnded
	s.hasEnded = true
	s.mu.Unlock()
	if hadEnded {
		return
	}
	s.stopWatching()
	c := &s.call
	ctx := c.attempt.ctx
	switch {
	case ctx.Err() != nil:
		// Whether the consumer was waiting is unknown. A stalled stream hits the read timeout first.
		c.classifyInterruption(context.Cause(ctx))
		c.attempt.result = resultIgnored
	case err != nil:
		if class := c.policy.classifyError(err); class == Answer {
			c.report.Outcome, c.report.Err = OutcomeDeclined, sanitizeError(err)
		} else {
			c.classifyAttempt(err, class)
		}
	}
	// The consumer may still hold buffered data, which it would drop on a canceled context.
	// The context of a call that is not streaming ends at its deadline.
	c.attempt.keepsContext = true
	if c.kind == attempt.Streaming && isComplete {
		time.AfterFunc(ctx.Limits.Total.Limit, ctx.Cancel)
	}
	c.endCall()
}
