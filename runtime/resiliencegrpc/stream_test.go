package resiliencegrpc_test

import (
	"context"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	testpb "google.golang.org/grpc/interop/grpc_testing"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/test/bufconn"

	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/resiliencegrpc"
	"github.com/reslint/reslint/runtime/resiliencetest"
)

func TestServerStream(t *testing.T) {
	for name, testCase := range map[string]struct {
		req           *testpb.StreamingOutputCallRequest
		opts          []grpc.CallOption
		expectedCount int
		expectedCode  codes.Code
		expectedState resilience.State
	}{
		"long":         {newStreamRequest(codes.OK, slices.Repeat([]time.Duration{4 * time.Second}, 20)...), nil, 20, codes.OK, resilience.Closed},
		"stalled":      {newStreamRequest(codes.OK, 0, time.Minute), nil, 1, codes.DeadlineExceeded, resilience.Open},
		"idle":         {newStreamRequest(codes.OK, 0, time.Minute), []grpc.CallOption{resiliencegrpc.AllowIdle()}, 2, codes.OK, resilience.Closed},
		"failed":       {newStreamRequest(codes.Internal, time.Second), nil, 1, codes.Internal, resilience.Open},
		"client error": {newStreamRequest(codes.NotFound, time.Second), nil, 1, codes.NotFound, resilience.Closed},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				policy := resiliencetest.NewPolicy(t, opensOnFirstFailure)
				stream, err := startMemoryFixture(t, resiliencegrpc.DialOptions(policy)...).StreamingOutputCall(t.Context(), testCase.req, testCase.opts...)
				require.NoError(t, err)
				assert.Equal(t, 1, policy.Bulkhead().InUse)
				messageCount, err := receiveAll(stream)
				assert.Equal(t, testCase.expectedCount, messageCount)
				assert.Equal(t, testCase.expectedCode, status.Code(err))
				if testCase.expectedCode == codes.DeadlineExceeded {
					assert.ErrorIs(t, err, resilience.ErrTimeout)
				}
				synctest.Wait()
				assert.Zero(t, policy.Bulkhead().InUse)
				assert.Equal(t, testCase.expectedState, policy.State())
			})
		})
	}
}

func TestAbandonedStreamReleasesItsPermit(t *testing.T) {
	for _, shouldCloseConnection := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			policy := resiliencetest.NewPolicy(t, opensOnFirstFailure)
			f := startMemoryFixture(t, resiliencegrpc.DialOptions(policy)...)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			_, err := f.FullDuplexCall(ctx)
			require.NoError(t, err)
			synctest.Sleep(time.Minute)
			assert.Equal(t, 1, policy.Bulkhead().InUse)
			if shouldCloseConnection {
				require.NoError(t, f.conn.Close())
			} else {
				cancel()
			}
			synctest.Wait()
			assert.Zero(t, policy.Bulkhead().InUse)
			assert.Equal(t, resilience.Closed, policy.State())
		})
	}
}

func TestClientStreamEndsWithItsResponse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy := resiliencetest.NewPolicy(t)
		stream, err := startMemoryFixture(t, resiliencegrpc.DialOptions(policy)...).StreamingInputCall(t.Context())
		require.NoError(t, err)
		for range 3 {
			time.Sleep(time.Minute)
			require.NoError(t, stream.Send(new(testpb.StreamingInputCallRequest)))
		}
		resp, err := stream.CloseAndRecv()
		require.NoError(t, err)
		assert.EqualValues(t, 3, resp.AggregatedPayloadSize)
		assert.Zero(t, policy.Bulkhead().InUse)
	})
}

func TestSendingKeepsAWaitingReceiverAlive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stream, err := startMemoryFixture(t, resiliencegrpc.DialOptions(resiliencetest.NewPolicy(t))...).FullDuplexCall(t.Context())
		require.NoError(t, err)
		go func() {
			for range 30 {
				time.Sleep(time.Second)
				assert.NoError(t, stream.Send(new(testpb.StreamingOutputCallRequest)))
			}
			assert.NoError(t, stream.CloseSend())
		}()
		messageCount, err := receiveAll(stream)
		assert.NoError(t, err)
		assert.Equal(t, 1, messageCount)
	})
}

func TestTotalTimeoutLimitsTheOpening(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy, start := resiliencetest.NewPolicy(t, opensOnFirstFailure), time.Now()
		f := startFixture(t, bufconn.Listen(1), append(resiliencegrpc.DialOptions(policy), grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		}))...)
		_, err := f.FullDuplexCall(t.Context())
		assert.ErrorIs(t, err, resilience.ErrTimeout)
		assert.Equal(t, codes.DeadlineExceeded, status.Code(err))
		assert.Equal(t, 8*time.Second, time.Since(start))
		assert.Equal(t, resilience.Open, policy.State())
	})
}

func TestStreamReturnedFromACallIsUsable(t *testing.T) {
	type serverStream = testpb.TestService_StreamingOutputCallClient
	for name, run := range map[string]func(context.Context, *resilience.Policy, func(context.Context) (serverStream, error)) (serverStream, error){
		"Call": resilience.Call[serverStream], "Stream": resilience.Stream[serverStream],
	} {
		for _, hasInterceptors := range []bool{false, true} {
			synctest.Test(t, func(t *testing.T) {
				policy := resiliencetest.NewPolicy(t)
				var opts []grpc.DialOption
				if hasInterceptors {
					opts = resiliencegrpc.DialOptions(policy)
				}
				f := startMemoryFixture(t, opts...)
				stream, err := run(t.Context(), policy, func(ctx context.Context) (serverStream, error) {
					return f.StreamingOutputCall(ctx, newStreamRequest(codes.OK, time.Second, time.Second))
				})
				require.NoError(t, err)
				assert.Equal(t, 1, policy.Bulkhead().InUse, name)
				messageCount, err := receiveAll(stream)
				assert.NoError(t, err, name)
				assert.Equal(t, 2, messageCount, name)
				synctest.Wait()
				assert.Zero(t, policy.Bulkhead().InUse, name)
			})
		}
	}
}
