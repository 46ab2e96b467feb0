package resiliencegrpc_test

import (
	"context"
	"io"
	"net"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	testpb "google.golang.org/grpc/interop/grpc_testing"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/test/bufconn"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/resiliencegrpc"
	"github.com/reslint/reslint/runtime/resiliencetest"
)

const opensOnFirstFailure = "CB__MINIMUM_CALLS=1"

// testService does what each request asks for.
type testService struct {
	testpb.UnimplementedTestServiceServer
	callCount atomic.Int64
}

// UnaryCall returns the requested status, or for DeadlineExceeded never responds.
func (s *testService) UnaryCall(ctx context.Context, req *testpb.SimpleRequest) (*testpb.SimpleResponse, error) {
	s.callCount.Add(1)
	code := codes.Code(req.GetResponseStatus().GetCode())
	if code == codes.DeadlineExceeded {
		<-ctx.Done()
	}
	return &testpb.SimpleResponse{Payload: &testpb.Payload{Body: make([]byte, req.ResponseSize)}}, status.Error(code, "requested")
}

func (s *testService) StreamingOutputCall(req *testpb.StreamingOutputCallRequest, stream testpb.TestService_StreamingOutputCallServer) error {
	for _, parameters := range req.ResponseParameters {
		select {
		case <-time.After(time.Duration(parameters.IntervalUs) * time.Microsecond):
		case <-stream.Context().Done():
		}
		if err := stream.Send(new(testpb.StreamingOutputCallResponse)); err != nil {
			return err
		}
	}
	return status.Error(codes.Code(req.GetResponseStatus().GetCode()), "requested")
}

func (s *testService) StreamingInputCall(stream testpb.TestService_StreamingInputCallServer) error {
	for messageCount := int32(0); ; messageCount++ {
		if _, err := stream.Recv(); err != nil {
			return stream.SendAndClose(&testpb.StreamingInputCallResponse{AggregatedPayloadSize: messageCount})
		}
	}
}

// FullDuplexCall responds once, after the client has finished sending.
func (s *testService) FullDuplexCall(stream testpb.TestService_FullDuplexCallServer) error {
	for {
		if _, err := stream.Recv(); err != nil {
			return stream.Send(new(testpb.StreamingOutputCallResponse))
		}
	}
}

type fixture struct {
	testpb.TestServiceClient
	conn    *grpc.ClientConn
	service testService
}

func startFixture(t *testing.T, listener net.Listener, opts ...grpc.DialOption) *fixture {
	f := new(fixture)
	server := grpc.NewServer(grpc.UnknownServiceHandler(func(any, grpc.ServerStream) error {
		f.service.callCount.Add(1)
		return status.Error(codes.Unavailable, "unknown service")
	}))
	testpb.RegisterTestServiceServer(server, &f.service)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	var err error
	f.conn, err = grpc.NewClient("passthrough:///"+listener.Addr().String(),
		append(opts, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())...)
	require.NoError(t, err)
	t.Cleanup(func() { _ = f.conn.Close() })
	f.TestServiceClient = testpb.NewTestServiceClient(f.conn)
	return f
}

// startMemoryFixture connects in memory, and so on fake time.
func startMemoryFixture(t *testing.T, opts ...grpc.DialOption) *fixture {
	listener := bufconn.Listen(1 << 20)
	return startFixture(t, listener, append(opts, grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
		return listener.DialContext(ctx)
	}))...)
}

func (f *fixture) requestStatus(ctx context.Context, code codes.Code) error {
	_, err := f.UnaryCall(ctx, &testpb.SimpleRequest{ResponseStatus: &testpb.EchoStatus{Code: int32(code)}})
	return err
}

func newStreamRequest(finalCode codes.Code, gaps ...time.Duration) *testpb.StreamingOutputCallRequest {
	req := &testpb.StreamingOutputCallRequest{ResponseStatus: &testpb.EchoStatus{Code: int32(finalCode)}}
	for _, gap := range gaps {
		req.ResponseParameters = append(req.ResponseParameters, &testpb.ResponseParameters{IntervalUs: int32(gap.Microseconds())})
	}
	return req
}

// receiveAll returns nil for a stream that ends with EOF.
func receiveAll(stream testpb.TestService_StreamingOutputCallClient) (messageCount int, err error) {
	for ; ; messageCount++ {
		if _, err := stream.Recv(); err == io.EOF {
			return messageCount, nil
		} else if err != nil {
			return messageCount, err
		}
	}
}

func TestServerOnLoopback(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	policy := resiliencetest.NewPolicy(t, "CB__SLIDING_WINDOW_SIZE=10", "TIMEOUT__READ_TIMEOUT_MS=60000", "TIMEOUT__TOTAL_TIMEOUT_MS=90000")
	f := startFixture(t, listener, resiliencegrpc.DialOptions(policy)...)
	require.NoError(t, f.requestStatus(t.Context(), codes.OK))
	stream, err := f.StreamingOutputCall(t.Context(), newStreamRequest(codes.OK, 0, 0, 0))
	require.NoError(t, err)
	messageCount, err := receiveAll(stream)
	require.NoError(t, err)
	assert.Equal(t, 3, messageCount)

	for range 10 {
		assert.Equal(t, codes.Unavailable, status.Code(f.requestStatus(t.Context(), codes.Unavailable)))
	}
	_, streamErr := f.StreamingOutputCall(t.Context(), newStreamRequest(codes.OK))
	for _, err := range []error{f.requestStatus(t.Context(), codes.OK), streamErr} {
		assert.ErrorIs(t, err, resilience.ErrOpen)
		assert.Equal(t, codes.Unavailable, status.Code(err))
	}
	assert.Zero(t, policy.Bulkhead().InUse)
}

func init() {
	message := new(".grpc.testing.Empty")
	file, err := protodesc.NewFile(&descriptorpb.FileDescriptorProto{
		Name: new("stock.proto"), Package: new("shop"), Dependency: []string{testpb.File_grpc_testing_empty_proto.Path()},
		Service: []*descriptorpb.ServiceDescriptorProto{{Name: new("Stock"), Method: []*descriptorpb.MethodDescriptorProto{
			{Name: new("Reserve"), InputType: message, OutputType: message},
			{Name: new("Count"), InputType: message, OutputType: message,
				Options: &descriptorpb.MethodOptions{IdempotencyLevel: descriptorpb.MethodOptions_NO_SIDE_EFFECTS.Enum()}},
		}}},
	}, protoregistry.GlobalFiles)
	if err == nil {
		err = protoregistry.GlobalFiles.RegisterFile(file)
	}
	if err != nil {
		panic(err)
	}
}

func TestOnlyIdempotentCallsAreRetried(t *testing.T) {
	for _, testCase := range []struct {
		method, idempotencyKey string
		expectedCount          int64
	}{{"/shop.Stock/Reserve", "", 1}, {"/shop.Stock/Reserve", "order-1", 3}, {"/shop.Stock/Count", "", 3}, {"/shop.Unknown/Count", "", 1}} {
		synctest.Test(t, func(t *testing.T) {
			f := startMemoryFixture(t, resiliencegrpc.DialOptions(resiliencetest.NewPolicy(t))...)
			ctx := metadata.AppendToOutgoingContext(t.Context(), "Idempotency-Key", testCase.idempotencyKey)
			var empty proto.Message = new(testpb.Empty)
			assert.Equal(t, codes.Unavailable, status.Code(f.conn.Invoke(ctx, testCase.method, empty, empty)))
			assert.Equal(t, testCase.expectedCount, f.service.callCount.Load(), "%+v", testCase)
		})
	}
}

func TestCallInsideACallOnTheSamePolicyCountsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy := resiliencetest.NewPolicy(t, "BULKHEAD__MAX_CONCURRENT=1", "CB__MINIMUM_CALLS=4")
		f := startMemoryFixture(t, resiliencegrpc.DialOptions(policy)...)
		err := resilience.DoIdempotent(t.Context(), policy, func(ctx context.Context) error { return f.requestStatus(ctx, codes.Unavailable) })
		assert.Equal(t, codes.Unavailable, status.Code(err))
		assert.EqualValues(t, 3, f.service.callCount.Load())
		assert.Equal(t, resilience.Closed, policy.State())
	})
}

func TestUnaryTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy, start := resiliencetest.NewPolicy(t, opensOnFirstFailure), time.Now()
		err := startMemoryFixture(t, resiliencegrpc.DialOptions(policy)...).requestStatus(t.Context(), codes.DeadlineExceeded)
		assert.ErrorIs(t, err, resilience.ErrTimeout)
		assert.Equal(t, codes.DeadlineExceeded, status.Code(err))
		assert.Equal(t, 8*time.Second, time.Since(start))
		assert.Equal(t, resilience.Open, policy.State())
	})
}

func TestOversizedMessageIsNotAFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy := resiliencetest.NewPolicy(t, opensOnFirstFailure)
		f := startMemoryFixture(t, resiliencegrpc.DialOptions(policy)...)
		for _, req := range []*testpb.SimpleRequest{{ResponseSize: 5 << 20}, {Payload: &testpb.Payload{Body: make([]byte, 5<<20)}}} {
			_, err := f.UnaryCall(t.Context(), req)
			assert.Equal(t, codes.ResourceExhausted, status.Code(err))
			assert.Equal(t, resilience.Closed, policy.State())
		}
	})
}

func TestNilPolicyPanics(t *testing.T) {
	assert.PanicsWithValue(t, "resiliencegrpc: DialOptions was given a nil policy", func() { resiliencegrpc.DialOptions(nil) })
}
