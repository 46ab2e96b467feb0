// Package resiliencegrpc runs the calls of a gRPC connection under a [resilience.Policy].
package resiliencegrpc

import (
	"context"
	"errors"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/reslint/reslint/runtime/internal/attempt"
	"github.com/reslint/reslint/runtime/resilience"
)

// DialOptions returns the options for grpc.NewClient that run each unary call as
// [resilience.Do] does, and each streaming call as [resilience.Stream] does.
//
// A unary call is retried if its method has an idempotency_level in its .proto
// file, or its outgoing metadata has an idempotency-key. Inside a call on the same
// policy, such as [resilience.CallIdempotent], it is not counted or retried again.
//
// A rejection has the code Unavailable and matches [resilience.ErrUnavailable];
// a timeout has the code DeadlineExceeded and matches [resilience.ErrTimeout].
// DialOptions panics if policy is nil.
func DialOptions(policy *resilience.Policy) []grpc.DialOption {
	if policy == nil {
		panic("resiliencegrpc: DialOptions was given a nil policy")
	}
	i := interceptor{policy}
	return []grpc.DialOption{grpc.WithChainUnaryInterceptor(i.interceptUnary), grpc.WithChainStreamInterceptor(i.interceptStream)}
}

type interceptor struct{ policy *resilience.Policy }

func (i interceptor) interceptUnary(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoker grpc.UnaryInvoker, opts ...grpc.CallOption) error {
	invoke := func(ctx context.Context) error { return invoker(ctx, method, request, reply, conn, opts...) }
	switch {
	case !attempt.NeedsPolicy(ctx, i.policy):
		return invoke(ctx)
	case isIdempotentMethod(method) || hasIdempotencyKey(ctx):
		return addStatus(resilience.DoIdempotent(ctx, i.policy, invoke))
	}
	return addStatus(resilience.Do(ctx, i.policy, invoke))
}

// isIdempotentMethod takes a method as /package.Service/Method.
func isIdempotentMethod(method string) bool {
	name := strings.ReplaceAll(strings.TrimPrefix(method, "/"), "/", ".")
	descriptor, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(name))
	if err != nil {
		return false
	}
	options, _ := descriptor.Options().(*descriptorpb.MethodOptions)
	return options.GetIdempotencyLevel() != descriptorpb.MethodOptions_IDEMPOTENCY_UNKNOWN
}

func hasIdempotencyKey(ctx context.Context) bool {
	outgoing, _ := metadata.FromOutgoingContext(ctx)
	keys := outgoing.Get("idempotency-key")
	return len(keys) > 0 && keys[0] != ""
}

// addStatus gives an error of the policy the code that callers of gRPC test for.
func addStatus(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, resilience.ErrUnavailable):
		return &statusError{err, codes.Unavailable}
	case errors.Is(err, context.DeadlineExceeded):
		return &statusError{err, codes.DeadlineExceeded}
	case errors.Is(err, context.Canceled):
		return &statusError{err, codes.Canceled}
	}
	return err
}

type statusError struct {
	error
	code codes.Code
}

func (e *statusError) Unwrap() error              { return e.error }
func (e *statusError) GRPCStatus() *status.Status { return status.New(e.code, e.Error()) }
