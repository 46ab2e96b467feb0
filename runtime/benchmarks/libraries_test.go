package benchmarks

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"connectrpc.com/connect"
	swagger "github.com/go-openapi/runtime"
	"github.com/go-resty/resty/v2"
	"github.com/ogen-go/ogen/validate"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/reslint/reslint/runtime/resilience"
)

type effect struct {
	outcome  resilience.Outcome
	attempts int
}

var (
	declined   = effect{resilience.OutcomeDeclined, 1}
	retried    = effect{resilience.OutcomeFailure, 3}
	failed     = effect{resilience.OutcomeFailure, 1}
	notCounted = effect{resilience.OutcomeCanceled, 1}
)

func measureEffect(t *testing.T, cause error) (actual effect, err error) {
	synctest.Test(t, func(t *testing.T) {
		policy := newPolicy(t, resilience.WithHooks(resilience.Hooks{
			CallEnded: func(_ context.Context, report resilience.CallReport) {
				actual = effect{report.Outcome, report.Attempts}
			},
		}))
		err = resilience.DoIdempotent(t.Context(), policy, func(context.Context) error { return fmt.Errorf("paying: %w", cause) })
	})
	assert.ErrorIs(t, err, cause)
	return actual, err
}

func TestRPCCodes(t *testing.T) {
	special := map[codes.Code]effect{
		codes.Unavailable: retried, codes.DeadlineExceeded: retried, codes.ResourceExhausted: retried,
		codes.Internal: failed, codes.Unknown: failed, codes.DataLoss: failed,
		codes.Canceled: notCounted,
	}
	for code := codes.Canceled; code <= codes.Unauthenticated; code++ {
		expected, ok := special[code]
		if !ok {
			expected = declined
		}
		actual, err := measureEffect(t, status.Error(code, "no"))
		assert.Equal(t, expected, actual, "gRPC %s", code)
		assert.Equal(t, code, status.Code(err))

		actual, _ = measureEffect(t, connect.NewError(connect.Code(code), errors.New("no")))
		assert.Equal(t, expected, actual, "Connect %s", code)
	}
}

type stalledServer struct {
	healthpb.UnimplementedHealthServer
}

func (stalledServer) Check(ctx context.Context, _ *healthpb.HealthCheckRequest) (*healthpb.HealthCheckResponse, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestGRPCCallTimesOut(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server := grpc.NewServer()
	healthpb.RegisterHealthServer(server, stalledServer{})
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()
	conn, err := grpc.NewClient("passthrough:///"+listener.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	require.NoError(t, err)
	defer func() { _ = conn.Close() }()

	systems, err := resilience.Load[struct{ Stock resilience.Config }](resilience.FromMap(map[string]string{
		"RESILIENCE__STOCK__TIMEOUT__TOTAL_TIMEOUT_MS": "500",
	}))
	require.NoError(t, err)
	policy, err := resilience.New(systems.Stock)
	require.NoError(t, err)
	_, err = resilience.Call(t.Context(), policy, func(ctx context.Context) (*healthpb.HealthCheckResponse, error) {
		return healthpb.NewHealthClient(conn).Check(ctx, &healthpb.HealthCheckRequest{})
	})
	assert.ErrorIs(t, err, resilience.ErrTimeout)
}

func TestErrorsOfGeneratedClients(t *testing.T) {
	for code, expected := range map[int]effect{404: declined, 429: retried, 503: retried} {
		for _, cause := range []error{swagger.NewAPIError("pay", "secret", code), &validate.UnexpectedStatusCodeError{StatusCode: code}} {
			actual, err := measureEffect(t, cause)
			assert.Equal(t, expected, actual, "%T %d", cause, code)
			assert.EqualError(t, err, fmt.Sprintf("paying: status %d %s", code, http.StatusText(code)))
		}
	}
}

func TestRestyResponse(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "60")
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	defer server.Close()
	client := resty.NewWithClient(server.Client())
	_, err := resilience.CallIdempotent(t.Context(), newPolicy(t), func(ctx context.Context) (*resty.Response, error) {
		return client.R().SetContext(ctx).Get(server.URL)
	})
	assert.Equal(t, &resilience.StatusError{Code: 503, RetryAfter: time.Minute}, err)
}
