package resiliencegrpc

import (
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	"github.com/reslint/reslint/runtime/internal/attempt"
	"github.com/reslint/reslint/runtime/internal/timeout"
	"github.com/reslint/reslint/runtime/resilience"
)

// AllowIdle exempts one streaming call from the read timeout, for a subscription
// that is silent while nothing happens. The stream still holds its bulkhead permit.
func AllowIdle() grpc.CallOption { return allowIdleOption{} }

type allowIdleOption struct{ grpc.EmptyCallOption }

func isAllowIdle(option grpc.CallOption) bool {
	_, ok := option.(allowIdleOption)
	return ok
}

func (i interceptor) interceptStream(ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string, streamer grpc.Streamer, opts ...grpc.CallOption) (grpc.ClientStream, error) {
	open := func(ctx context.Context) (grpc.ClientStream, error) {
		current := attempt.FromContext(ctx)
		if current == nil { // a health probe
			return streamer(ctx, desc, conn, method, opts...)
		}
		s := newObservedStream(ctx, current, !slices.ContainsFunc(opts, isAllowIdle))
		var err error
		if s.ClientStream, err = streamer(s.ctx, desc, conn, method, append(slices.Clip(opts), grpc.OnFinish(s.endStream))...); err != nil {
			s.endStream(err)
			return nil, err
		}
		s.beginStream()
		return s, nil
	}
	if !attempt.NeedsPolicy(ctx, i.policy) {
		return open(ctx)
	}
	stream, err := resilience.Stream(ctx, i.policy, open)
	return stream, addStatus(err)
}

// observedStream applies the read timeout to a stream, and reports its progress and its end to the attempt.
type observedStream struct {
	grpc.ClientStream
	ctx      context.Context
	attempt  *attempt.Context
	watchdog *timeout.Watchdog // nil under AllowIdle

	mu                 sync.Mutex
	hasBegun, hasEnded bool
	endErr             error
}

// newObservedStream leaves it to the end of the attempt to cancel the stream's context.
func newObservedStream(ctx context.Context, current *attempt.Context, hasReadTimeout bool) *observedStream {
	s := &observedStream{ctx: ctx, attempt: current}
	if hasReadTimeout {
		s.watchdog = new(timeout.Watchdog)
		s.watchdog.Start(ctx, time.Now(), current.Limits.Read, nil)
		s.ctx = s.watchdog.Context
	}
	return s
}

// beginStream follows the opening, so that the total timeout limits a wait for the connection.
func (s *observedStream) beginStream() {
	s.attempt.BeginStream()
	s.mu.Lock()
	s.hasBegun = true
	hasEnded := s.hasEnded
	s.mu.Unlock()
	if hasEnded {
		s.attempt.EndStream(s.endErr)
	}
}

func (s *observedStream) endStream(err error) {
	s.mu.Lock()
	shouldReport := s.hasBegun && !s.hasEnded
	if !s.hasEnded && err != io.EOF {
		s.endErr = s.translateError(err)
	}
	s.hasEnded = true
	s.mu.Unlock()
	if shouldReport {
		s.attempt.EndStream(s.endErr)
	}
}

// translateError replaces the cancellation that a timeout caused with that timeout.
func (s *observedStream) translateError(err error) error {
	if expired, ok := context.Cause(s.ctx).(*timeout.Error); ok && err != nil && err != io.EOF {
		return addStatus(expired)
	}
	return err
}

func (s *observedStream) observeOperation(operation func() error) error {
	if s.watchdog != nil {
		s.watchdog.BeginOperation()
		defer s.watchdog.EndOperation()
	}
	err := operation()
	if err == nil {
		s.attempt.RecordProgress()
	}
	return s.translateError(err)
}

func (s *observedStream) Header() (header metadata.MD, err error) {
	err = s.observeOperation(func() error {
		header, err = s.ClientStream.Header()
		return err
	})
	return header, err
}

func (s *observedStream) SendMsg(message any) error {
	return s.observeOperation(func() error { return s.ClientStream.SendMsg(message) })
}

func (s *observedStream) RecvMsg(message any) error {
	err := s.observeOperation(func() error { return s.ClientStream.RecvMsg(message) })
	if err != nil {
		s.endStream(err) // a later interceptor may return a stream that never calls OnFinish
	}
	return err
}
