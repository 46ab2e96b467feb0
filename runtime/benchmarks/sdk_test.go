package benchmarks

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"connectrpc.com/connect"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/reslint/reslint/runtime/benchmarks/internal/ratesapi"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/resiliencetest"
)

// startFlakyServer listens on loopback. It responds 503 to its first failureCount requests and to
// every request for /down, and passes the others to handler.
func startFlakyServer(t *testing.T, failureCount int64, handler http.HandlerFunc) (address string, client *http.Client, requestCount *atomic.Int64) {
	requestCount = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if requestCount.Add(1) <= failureCount || strings.HasSuffix(req.URL.Path, "/down") {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		handler(w, req)
	}))
	t.Cleanup(server.Close)
	policy := resiliencetest.NewPolicy(t, "RETRY__INITIAL_DELAY_MS=10", "CB__HALF_OPEN_AFTER_MS=3600000",
		"TIMEOUT__CONNECT_TIMEOUT_MS=30000", "TIMEOUT__READ_TIMEOUT_MS=40000", "TIMEOUT__TOTAL_TIMEOUT_MS=60000")
	return server.URL, resilience.NewHTTPClient(policy.Config(), resilience.WithPolicy(policy)), requestCount
}

// newMemoryClient reaches handler in memory, and so on fake time.
func newMemoryClient(t *testing.T, policy *resilience.Policy, handler http.Handler) *http.Client {
	server := httptest.NewTestServer(t, handler)
	server.Config.Protocols = new(http.Protocols)
	server.Config.Protocols.SetUnencryptedHTTP2(true)
	client := resilience.NewHTTPClient(policy.Config(), resilience.WithPolicy(policy), resilience.WithH2C(),
		resilience.WithProxy(nil), resilience.WithDialer(server.Client().Transport.(*http.Transport).DialContext))
	t.Cleanup(client.CloseIdleConnections)
	return client
}

func newS3Client(address string, client *http.Client) *s3.Client {
	return s3.New(s3.Options{HTTPClient: client, Retryer: aws.NopRetryer{}, Region: "test", BaseEndpoint: &address, UsePathStyle: true})
}

func newObjectInput(key string) *s3.GetObjectInput {
	return &s3.GetObjectInput{Bucket: new("receipts"), Key: &key}
}

func TestAWSClientUnderWithPolicy(t *testing.T) {
	address, client, requestCount := startFlakyServer(t, 2, func(w http.ResponseWriter, req *http.Request) {
		if req.URL.Path == "/receipts/1" {
			_, _ = io.WriteString(w, "paid")
			return
		}
		http.Error(w, "<Error><Code>NoSuchKey</Code></Error>", http.StatusNotFound)
	})
	storage := newS3Client(address, client)
	object, err := storage.GetObject(t.Context(), newObjectInput("1"))
	require.NoError(t, err)
	body, err := io.ReadAll(object.Body)
	require.NoError(t, err)
	assert.Equal(t, "paid", string(body))
	assert.EqualValues(t, 3, requestCount.Load())

	_, err = storage.GetObject(t.Context(), newObjectInput("2"))
	assert.ErrorAs(t, err, new(*types.NoSuchKey), "the SDK still decodes its own errors")

	for range 20 {
		_, err = storage.GetObject(t.Context(), newObjectInput("down"))
	}
	assert.ErrorIs(t, err, resilience.ErrOpen)
}

func TestGeneratedClientUnderWithPolicy(t *testing.T) {
	address, client, _ := startFlakyServer(t, 4, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, "42")
	})
	rates, err := ratesapi.NewClientWithResponses(address, ratesapi.WithHTTPClient(client))
	require.NoError(t, err)
	resp, err := rates.GetRateWithResponse(t.Context())
	require.NoError(t, err)
	assert.Equal(t, http.StatusServiceUnavailable, resp.StatusCode(), "after three attempts")
	resp, err = rates.GetRateWithResponse(t.Context())
	require.NoError(t, err)
	assert.Equal(t, new(42), resp.JSON200)
}

func TestAWSDownloadOutlastsTheTotalTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy := resiliencetest.NewPolicy(t)
		storage := newS3Client("http://storage.test", newMemoryClient(t, policy, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			for range 60 {
				_, _ = io.WriteString(w, "x")
				w.(http.Flusher).Flush()
				time.Sleep(time.Second)
			}
		})))
		object, err := resilience.Stream(t.Context(), policy, func(ctx context.Context) (*s3.GetObjectOutput, error) {
			return storage.GetObject(ctx, newObjectInput("1"))
		})
		require.NoError(t, err)
		assert.Equal(t, 1, policy.Bulkhead().InUse)
		body, err := io.ReadAll(object.Body)
		assert.NoError(t, err)
		assert.Len(t, body, 60)
		assert.Zero(t, policy.Bulkhead().InUse)
	})
}

type seconds = wrapperspb.Int64Value

func TestConnectServerStream(t *testing.T) {
	for gap, expected := range map[int64]struct {
		messageCount int
		err          error
	}{4: {10, nil}, 6: {1, resilience.ErrTimeout}} {
		synctest.Test(t, func(t *testing.T) {
			policy := resiliencetest.NewPolicy(t, "CB__MINIMUM_CALLS=1")
			handler := connect.NewServerStreamHandler("/shop.Stock/Watch", func(_ context.Context, req *connect.Request[seconds], stream *connect.ServerStream[seconds]) error {
				for range 10 {
					if err := stream.Send(req.Msg); err != nil {
						return err
					}
					time.Sleep(time.Duration(req.Msg.Value) * time.Second)
				}
				return nil
			})
			client := connect.NewClient[seconds, seconds](newMemoryClient(t, policy, handler), "http://stock.test/shop.Stock/Watch")
			stream, err := resilience.Stream(t.Context(), policy, func(ctx context.Context) (*connect.ServerStreamForClient[seconds], error) {
				return client.CallServerStream(ctx, connect.NewRequest(wrapperspb.Int64(gap)))
			})
			require.NoError(t, err)
			messageCount := 0
			for ; stream.Receive(); messageCount++ {
				assert.Equal(t, 1, policy.Bulkhead().InUse)
			}
			assert.Equal(t, expected.messageCount, messageCount)
			assert.ErrorIs(t, stream.Err(), expected.err)
			_ = stream.Close()
			synctest.Sleep(time.Second)
			assert.Zero(t, policy.Bulkhead().InUse)
			assert.Equal(t, expected.err != nil, policy.State() == resilience.Open)
			time.Sleep(time.Minute)
		})
	}
}

func TestConnectBidirectionalStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		policy := resiliencetest.NewPolicy(t)
		handler := connect.NewBidiStreamHandler("/shop.Stock/Echo", func(_ context.Context, stream *connect.BidiStream[seconds, seconds]) error {
			for message, err := stream.Receive(); err == nil; message, err = stream.Receive() {
				assert.NoError(t, stream.Send(message))
			}
			return nil
		})
		client := connect.NewClient[seconds, seconds](newMemoryClient(t, policy, handler), "http://stock.test/shop.Stock/Echo")
		stream, err := resilience.Stream(t.Context(), policy, func(ctx context.Context) (*connect.BidiStreamForClient[seconds, seconds], error) {
			return client.CallBidiStream(ctx), nil
		})
		require.NoError(t, err)
		for value := range int64(5) {
			require.NoError(t, stream.Send(wrapperspb.Int64(value)))
			echo, err := stream.Receive()
			require.NoError(t, err)
			assert.Equal(t, value, echo.Value)
			time.Sleep(time.Minute)
			assert.Equal(t, 1, policy.Bulkhead().InUse)
		}
		require.NoError(t, stream.CloseRequest())
		_, err = stream.Receive()
		assert.ErrorIs(t, err, io.EOF)
		assert.NoError(t, stream.CloseResponse())
		assert.Zero(t, policy.Bulkhead().InUse)
	})
}
