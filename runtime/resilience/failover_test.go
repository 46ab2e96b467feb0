package resilience_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// droppingConnection discards what is written once isDead reports true, as after a failover.
type droppingConnection struct {
	net.Conn
	isDead func() bool
}

func (c droppingConnection) Write(data []byte) (int, error) {
	if c.isDead() {
		return len(data), nil
	}
	return c.Conn.Write(data)
}

// fillPool leaves connectionCount idle HTTP/1.1 connections, provided that a GET takes some time.
func fillPool(t *testing.T, client *http.Client, connectionCount int) {
	var wg sync.WaitGroup
	for range connectionCount {
		wg.Go(func() { assert.NoError(t, sendGet(t.Context(), client)) })
	}
	wg.Wait()
}

func TestRetryLeavesDeadConnections(t *testing.T) {
	for protocol, opts := range map[string][]resilience.ClientOption{"http1": nil, "h2c": {resilience.WithH2C()}} {
		synctest.Test(t, func(t *testing.T) {
			var failoverCount atomic.Int64
			dial := newMemoryDialer(t, func(http.ResponseWriter, *http.Request) { time.Sleep(time.Millisecond) })
			p := newPolicy(t, "")
			client := newDialingClient(t, p.Config(), func(ctx context.Context, network, address string) (net.Conn, error) {
				connection, err := dial(ctx, network, address)
				countAtDial := failoverCount.Load()
				return droppingConnection{connection, func() bool { return failoverCount.Load() > countAtDial }}, err
			}, append(opts, resilience.WithPolicy(p))...)
			fillPool(t, client, 10)
			failoverCount.Add(1)

			start := time.Now()
			assert.NoError(t, sendGet(t.Context(), client), protocol)
			assert.Less(t, time.Since(start), 6*time.Second, "%s: one read timeout and one retry delay", protocol)
			time.Sleep(time.Hour)
		})
	}
}

func TestOneSlowRequestKeepsAHealthyConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var dialCount atomic.Int64
		dial := newMemoryDialer(t, func(_ http.ResponseWriter, req *http.Request) {
			if req.Method == http.MethodPost {
				<-req.Context().Done()
			}
		})
		client := newDialingClient(t, loadConfig(t, ""), func(ctx context.Context, network, address string) (net.Conn, error) {
			dialCount.Add(1)
			return dial(ctx, network, address)
		}, resilience.WithH2C())
		require.NoError(t, sendGet(t.Context(), client))
		time.AfterFunc(time.Second, func() { assert.NoError(t, sendGet(t.Context(), client)) })
		_, _, err := sendRequest(t.Context(), client, http.MethodPost, bankURL, "")
		require.ErrorIs(t, err, resilience.ErrTimeout)
		require.NoError(t, sendGet(t.Context(), client))
		assert.EqualValues(t, 1, dialCount.Load())
	})
}

func TestReadTimeoutStartsAfterTheUpload(t *testing.T) {
	for protocol, opts := range map[string][]resilience.ClientOption{"http1": nil, "h2c": {resilience.WithH2C()}} {
		synctest.Test(t, func(t *testing.T) {
			client := newProtectedClient(t, newPolicy(t, "TIMEOUT__TOTAL_TIMEOUT_MS=60000"), func(_ http.ResponseWriter, req *http.Request) {
				_, _ = io.Copy(io.Discard, req.Body)
				<-req.Context().Done()
			}, opts...)
			upload, uploadWriter := io.Pipe()
			time.AfterFunc(20*time.Second, func() { _ = uploadWriter.Close() })
			start := time.Now()
			_, err := client.Post(bankURL, "text/plain", upload)
			assert.ErrorContains(t, err, "read timeout of 5s exceeded", protocol)
			assert.Equal(t, 25*time.Second, time.Since(start), protocol)
		})
	}
}

func TestOneAttemptIsResentAtMostOnce(t *testing.T) {
	for key, expectedCount := range map[string]int64{"Idempotency-Key": 2, "X-Order": 1} {
		synctest.Test(t, func(t *testing.T) {
			var postCount atomic.Int64
			client := newDialingClient(t, loadConfig(t, "BULKHEAD__MAX_CONCURRENT=50"), newMemoryDialer(t, func(_ http.ResponseWriter, req *http.Request) {
				if time.Sleep(time.Millisecond); req.Method == http.MethodPost {
					postCount.Add(1)
					panic(http.ErrAbortHandler)
				}
			}))
			fillPool(t, client, 50)
			_, _, err := sendRequest(t.Context(), client, http.MethodPost, bankURL, "{}", key, "order-1")
			assert.Error(t, err)
			assert.Equal(t, expectedCount, postCount.Load(), key)
		})
	}
}

func TestHungProxyDoesNotBlockThePool(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var isProxyHung atomic.Bool
		isProxyHung.Store(true)
		client := newDialingClient(t, loadConfig(t, ""), newMemoryDialer(t, func(w http.ResponseWriter, req *http.Request) {
			assert.Equal(t, http.MethodConnect, req.Method)
			if isProxyHung.Load() {
				<-req.Context().Done()
			}
			w.WriteHeader(http.StatusProxyAuthRequired)
		}), resilience.WithProxy(http.ProxyURL(&url.URL{Scheme: "http", Host: "proxy.test"})))
		openTunnel := func() error {
			_, _, err := sendRequest(t.Context(), client, http.MethodGet, "https://bank.test/", "")
			return err
		}

		start := time.Now()
		var wg sync.WaitGroup
		for range 12 { // the size of the pool
			wg.Go(func() { assert.ErrorIs(t, openTunnel(), resilience.ErrTimeout) })
		}
		wg.Wait()
		isProxyHung.Store(false)
		assert.ErrorContains(t, openTunnel(), "Proxy Authentication Required", "the proxy's response")
		assert.Equal(t, 5*time.Second, time.Since(start))
	})
}

// gracefulConnection ends the chunked body cleanly when it is closed, as a server
// does whose handler returns on seeing the client's TLS close_notify.
type gracefulConnection struct {
	net.Conn
	serverEnd net.Conn
}

func (c gracefulConnection) Close() error {
	_, _ = io.WriteString(c.serverEnd, "0\r\n\r\n")
	return c.serverEnd.Close()
}

func TestBodyCutByATimeoutIsNeverComplete(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := newDialingClient(t, loadConfig(t, ""), func(context.Context, string, string) (net.Conn, error) {
			clientEnd, serverEnd := net.Pipe()
			go func() { _, _ = io.Copy(io.Discard, serverEnd) }()
			time.AfterFunc(time.Millisecond, func() {
				_, _ = io.WriteString(serverEnd, "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nrow 1\r\n")
			})
			return gracefulConnection{clientEnd, serverEnd}, nil
		})
		_, body, err := sendRequest(t.Context(), client, http.MethodGet, bankURL, "")
		assert.Equal(t, "row 1", body)
		assert.ErrorIs(t, err, resilience.ErrTimeout)
	})
}
