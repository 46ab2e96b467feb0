package resilience_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// longTimeouts timeouts are never reached, even on a loaded machine.
const longTimeouts = `TIMEOUT__CONNECT_TIMEOUT_MS=30000 TIMEOUT__READ_TIMEOUT_MS=40000 TIMEOUT__TOTAL_TIMEOUT_MS=60000 RETRY__INITIAL_DELAY_MS=100 `

// testSystem is a loopback server with the policy and the client that call it.
type testSystem struct {
	server      *httptest.Server
	policy      *resilience.Policy
	client      *http.Client
	connections atomic.Int64
	requests    atomic.Int64
}

func startSystem(t *testing.T, protocol, assignments string, handler http.HandlerFunc) *testSystem {
	r := &testSystem{policy: newPolicy(t, assignments)}
	r.server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		r.requests.Add(1)
		assert.Equal(t, protocol != "http1", req.ProtoMajor == 2)
		handler(w, req)
	}))
	r.server.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	r.server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			r.connections.Add(1)
		}
	}
	var opts []resilience.ClientOption
	switch protocol {
	case "h2":
		r.server.EnableHTTP2 = true
		r.server.StartTLS()
		roots := x509.NewCertPool()
		roots.AddCert(r.server.Certificate())
		opts = append(opts, resilience.WithTLS(&tls.Config{RootCAs: roots}))
	case "h2c":
		r.server.Config.Protocols = new(http.Protocols)
		r.server.Config.Protocols.SetUnencryptedHTTP2(true)
		opts = append(opts, resilience.WithH2C())
		fallthrough
	default:
		r.server.Start()
	}
	r.client = resilience.NewHTTPClient(loadConfig(t, assignments), opts...)
	t.Cleanup(func() {
		r.client.CloseIdleConnections()
		r.server.Close()
	})
	return r
}

func newGetOperation(client *http.Client, address string) func(context.Context) (*http.Response, error) {
	return func(ctx context.Context) (*http.Response, error) {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return nil, err
		}
		return client.Do(req)
	}
}

// fetchBody reads the body after the call has returned.
func (r *testSystem) fetchBody(ctx context.Context) ([]byte, error) {
	address := strings.Replace(r.server.URL, "://", "://secret:secret@", 1) + "/pay?key=secret"
	resp, err := resilience.CallIdempotent(ctx, r.policy, newGetOperation(r.client, address))
	if err != nil {
		return nil, err
	}
	defer func() { _ = resp.Body.Close() }()
	return io.ReadAll(resp.Body)
}

func runForEachProtocol(t *testing.T, test func(t *testing.T, protocol string)) {
	t.Parallel()
	for _, protocol := range []string{"http1", "h2", "h2c"} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			test(t, protocol)
		})
	}
}

func writeAndFlush(w http.ResponseWriter, data []byte) {
	_, _ = w.Write(data)
	w.(http.Flusher).Flush()
}

func TestLargeSlowBodyIsReadAfterTheCall(t *testing.T) {
	runForEachProtocol(t, func(t *testing.T, protocol string) {
		chunk := bytes.Repeat([]byte("x"), 1<<20)
		r := startSystem(t, protocol, longTimeouts, func(w http.ResponseWriter, _ *http.Request) {
			for range 8 {
				writeAndFlush(w, chunk)
				time.Sleep(10 * time.Millisecond)
			}
		})
		body, err := r.fetchBody(t.Context())
		require.NoError(t, err)
		assert.Equal(t, 8<<20, len(body))
		assert.Zero(t, r.policy.Bulkhead().InUse)
	})
}

func TestFailedStatusIsRetriedAndReported(t *testing.T) {
	runForEachProtocol(t, func(t *testing.T, protocol string) {
		r := startSystem(t, protocol, longTimeouts, func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "secret", http.StatusServiceUnavailable)
		})
		_, err := r.fetchBody(t.Context())
		assert.EqualError(t, err, "status 503 Service Unavailable")
		assert.EqualValues(t, 3, r.requests.Load())
		assert.Less(t, r.connections.Load(), int64(3), "draining saves the connection")
	})
}

func TestResetBeforeTheResponseIsRetried(t *testing.T) {
	runForEachProtocol(t, func(t *testing.T, protocol string) {
		r := startSystem(t, protocol, longTimeouts, func(w http.ResponseWriter, _ *http.Request) {
			if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
				assert.NoError(t, conn.(*net.TCPConn).SetLinger(0))
				assert.NoError(t, conn.Close())
			}
			panic(http.ErrAbortHandler)
		})
		_, err := r.fetchBody(t.Context())
		assert.ErrorContains(t, err, r.server.URL+"/...")
		assert.NotContains(t, fmt.Sprintf("%+v", err), "secret")
		assert.EqualValues(t, 3, r.requests.Load())
	})
}

func TestResetInTheBodyIsAFailure(t *testing.T) {
	runForEachProtocol(t, func(t *testing.T, protocol string) {
		headersRead := make(chan struct{})
		r := startSystem(t, protocol, longTimeouts+opensOnFirstFailure, func(w http.ResponseWriter, _ *http.Request) {
			writeAndFlush(w, []byte("half"))
			<-headersRead
			panic(http.ErrAbortHandler)
		})
		resp, err := resilience.Call(t.Context(), r.policy, newGetOperation(r.client, r.server.URL))
		close(headersRead)
		require.NoError(t, err)
		assert.Equal(t, resilience.Closed, r.policy.State())
		_, err = io.ReadAll(resp.Body)
		assert.Error(t, err)
		assert.Equal(t, resilience.Open, r.policy.State())
		assert.Zero(t, r.policy.Bulkhead().InUse)
	})
}

func TestResetInABodyThatTheOperationReadsIsRetried(t *testing.T) {
	t.Parallel()
	conns := make(chan net.Conn, 3)
	r := startSystem(t, "http1", longTimeouts, func(w http.ResponseWriter, _ *http.Request) {
		writeAndFlush(w, []byte("half"))
		conn, _, err := http.NewResponseController(w).Hijack()
		assert.NoError(t, err)
		conns <- conn
	})
	_, err := resilience.CallIdempotent(t.Context(), r.policy, func(ctx context.Context) ([]byte, error) {
		resp, err := newGetOperation(r.client, r.server.URL)(ctx)
		require.NoError(t, err)
		defer func() { _ = resp.Body.Close() }()
		conn := (<-conns).(*net.TCPConn)
		require.NoError(t, errors.Join(conn.SetLinger(0), conn.Close()))
		return io.ReadAll(resp.Body)
	})
	assert.ErrorAs(t, err, new(*net.OpError))
	assert.EqualValues(t, 3, r.requests.Load())
}

func TestStalledServerTimesOut(t *testing.T) {
	const readTimeout = "TIMEOUT__READ_TIMEOUT_MS=500 TIMEOUT__TOTAL_TIMEOUT_MS=60000"
	for name, testCase := range map[string]struct {
		assignments string
		handler     http.HandlerFunc
	}{
		"headers": {readTimeout, func(_ http.ResponseWriter, req *http.Request) { <-req.Context().Done() }},
		"gap":     {readTimeout, func(w http.ResponseWriter, req *http.Request) { writeAndFlush(w, []byte("x")); <-req.Context().Done() }},
		"drip": {"TIMEOUT__TOTAL_TIMEOUT_MS=500", func(w http.ResponseWriter, req *http.Request) {
			for req.Context().Err() == nil {
				writeAndFlush(w, []byte("x"))
				time.Sleep(20 * time.Millisecond)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			runForEachProtocol(t, func(t *testing.T, protocol string) {
				r := startSystem(t, protocol, testCase.assignments+" RETRY__MAX_ATTEMPTS=1", testCase.handler)
				_, err := r.fetchBody(t.Context())
				require.ErrorIs(t, err, resilience.ErrTimeout)
				assert.NotContains(t, err.Error(), "secret")
				assert.NotContains(t, err.Error(), "1m0s", "the read timeout did not act")
			})
		})
	}
}

func TestClosingEndsABlockedRead(t *testing.T) {
	runForEachProtocol(t, func(t *testing.T, protocol string) {
		r := startSystem(t, protocol, longTimeouts+opensOnFirstFailure, func(w http.ResponseWriter, req *http.Request) {
			writeAndFlush(w, []byte("x"))
			<-req.Context().Done()
		})
		resp, err := resilience.Call(t.Context(), r.policy, newGetOperation(r.client, r.server.URL))
		require.NoError(t, err)
		time.AfterFunc(20*time.Millisecond, func() { _ = resp.Body.Close() })
		_, err = io.ReadAll(resp.Body)
		assert.ErrorIs(t, err, http.ErrBodyReadAfterClose)
		assert.Equal(t, resilience.Closed, r.policy.State())
	})
}

func TestErrorsOfTheRealClient(t *testing.T) {
	t.Parallel()
	secure := startSystem(t, "h2", longTimeouts, nil)
	looping := startSystem(t, "http1", longTimeouts, func(w http.ResponseWriter, req *http.Request) {
		http.Redirect(w, req, "/?key=secret", http.StatusFound)
	})
	misdirecting := startSystem(t, "http1", longTimeouts, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "/%zz?key=secret")
		w.WriteHeader(http.StatusFound)
	})
	// Nothing listens on the near end of a connection, and no other test can take its port.
	held, err := net.Dial("tcp", looping.server.Listener.Addr().String())
	require.NoError(t, err)
	defer func() { _ = held.Close() }()
	refusing := "http://" + held.LocalAddr().String()
	for address, expected := range map[string]int{
		refusing + "/?key=secret": 3,
		misdirecting.server.URL:   1,
		secure.server.URL:         1, // its certificate is unknown to this client
		looping.server.URL:        1,
		"pay?key=secret":          1,
		"http:///pay?key=secret":  1,
		"http://[/?key=secret":    1,
	} {
		attempts := 0
		_, err := resilience.CallIdempotent(t.Context(), newPolicy(t, longTimeouts), func(ctx context.Context) (*http.Response, error) {
			attempts++
			return newGetOperation(looping.client, address)(ctx)
		})
		require.Error(t, err, address)
		assert.NotContains(t, err.Error(), "secret")
		assert.Equal(t, expected, attempts, "%v", err)
	}
}

func TestPoolIsAFifthLargerThanTheBulkhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var connections atomic.Int64
		client := newPipeClient(t, func(conn net.Conn) {
			connections.Add(1)
			// 24 requests on 12 connections take two rounds.
			for range 2 {
				time.Sleep(2 * time.Second)
				_, _ = io.WriteString(conn, "HTTP/1.1 204 No Content\r\n\r\n")
			}
		})
		defer client.CloseIdleConnections()
		var wg sync.WaitGroup
		for range 24 {
			wg.Go(func() {
				if resp, err := newGetOperation(client, "http://localhost/")(t.Context()); assert.NoError(t, err) {
					assert.NoError(t, resp.Body.Close())
				}
			})
		}
		wg.Wait()
		assert.EqualValues(t, 12, connections.Load())
	})
}

// newPipeClient returns a client whose connections are each served by peer, in memory and so in fake time.
func newPipeClient(t *testing.T, peer func(net.Conn)) *http.Client {
	return resilience.NewHTTPClient(loadConfig(t, ""), resilience.WithDialer(func(ctx context.Context, _, _ string) (net.Conn, error) {
		if peer == nil {
			return nil, blockUntilDone(ctx)
		}
		clientEnd, serverEnd := net.Pipe()
		go func() { _, _ = io.Copy(io.Discard, serverEnd) }()
		go peer(serverEnd)
		return clientEnd, nil
	}))
}

func TestEachTimeoutActsAtItsTime(t *testing.T) {
	silent := func(net.Conn) {}
	drip := func(gap time.Duration) func(net.Conn) {
		return func(conn net.Conn) {
			time.Sleep(time.Second)
			for _, err := io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n"); err == nil; _, err = io.WriteString(conn, "x") {
				time.Sleep(gap)
			}
		}
	}
	for name, testCase := range map[string]struct {
		scheme   string
		peer     func(net.Conn)
		after    time.Duration
		expected error
	}{
		"dial":      {"http", nil, time.Second, resilience.ErrTimeout},
		"handshake": {"https", silent, time.Second, resilience.ErrTimeout},
		"headers":   {"http", silent, 5 * time.Second, resilience.ErrTimeout},
		"gap":       {"http", drip(time.Minute), 6 * time.Second, resilience.ErrTimeout},
		"total":     {"http", drip(3 * time.Second), 8 * time.Second, context.DeadlineExceeded},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			resp, err := newGetOperation(newPipeClient(t, testCase.peer), testCase.scheme+"://localhost/")(t.Context())
			if err == nil {
				_, err = io.ReadAll(resp.Body)
				assert.NoError(t, resp.Body.Close())
			}
			assert.ErrorIs(t, err, testCase.expected, name)
			assert.True(t, os.IsTimeout(err), name)
			assert.Equal(t, testCase.after, time.Since(start), name)
			time.Sleep(time.Hour)
		})
	}
}

func TestSlowReaderIsNotAGapInTheBody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		resp, err := newGetOperation(newPipeClient(t, func(conn net.Conn) {
			time.Sleep(time.Millisecond)
			_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n")
			_, _ = io.WriteString(conn, "receipt")
			_ = conn.Close()
		}), "http://localhost/")(t.Context())
		require.NoError(t, err)
		time.Sleep(7 * time.Second)
		body, err := io.ReadAll(resp.Body)
		assert.NoError(t, errors.Join(err, resp.Body.Close()))
		assert.Equal(t, "receipt", string(body))
	})
}

// net/http reads the proxy variables once per process, so the test runs itself again.
func TestProxyVariables(t *testing.T) {
	t.Parallel()
	if os.Getenv("BEHIND_TEST_PROXY") == "" {
		proxy := startSystem(t, "http1", longTimeouts, func(_ http.ResponseWriter, req *http.Request) {
			assert.Equal(t, "http://sber.invalid/pay", req.RequestURI)
		})
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestProxyVariables$")
		child.Env = []string{"BEHIND_TEST_PROXY=1", "HTTP_PROXY=" + proxy.server.URL, "GOCOVERDIR=" + t.TempDir()}
		out, err := child.CombinedOutput()
		require.NoError(t, err, "%s", out)
		assert.EqualValues(t, 1, proxy.requests.Load())
		return
	}
	client := resilience.NewHTTPClient(loadConfig(t, longTimeouts), resilience.WithDialer(func(ctx context.Context, network, address string) (net.Conn, error) {
		if "http://"+address != os.Getenv("HTTP_PROXY") {
			return nil, errors.New("not the proxy")
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}))
	defer client.CloseIdleConnections()
	resp, err := newGetOperation(client, "http://sber.invalid/pay")(t.Context())
	require.NoError(t, err)
	assert.NoError(t, resp.Body.Close())
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

func TestWrappersSurroundThePool(t *testing.T) {
	t.Parallel()
	r := startSystem(t, "http1", longTimeouts, func(_ http.ResponseWriter, req *http.Request) {
		assert.Equal(t, []string{"outer", "inner"}, req.Header.Values("Via"))
	})
	via := func(name string) resilience.ClientOption {
		return resilience.WithTransportWrapper(func(next http.RoundTripper) http.RoundTripper {
			return roundTripper(func(req *http.Request) (*http.Response, error) {
				req = req.Clone(req.Context())
				req.Header.Add("Via", name)
				return next.RoundTrip(req)
			})
		})
	}
	client := resilience.NewHTTPClient(loadConfig(t, longTimeouts), via("inner"), via("outer"))
	for range 2 {
		resp, err := newGetOperation(client, r.server.URL)(t.Context())
		require.NoError(t, err)
		assert.NoError(t, resp.Body.Close())
		client.CloseIdleConnections()
	}
	assert.EqualValues(t, 2, r.connections.Load())
}

func TestClientOfAnUnloadedConfigSendsNothing(t *testing.T) {
	r := startSystem(t, "http1", longTimeouts, nil)
	_, err := newGetOperation(resilience.NewHTTPClient(resilience.Config{}), r.server.URL)(t.Context())
	assert.ErrorContains(t, err, "not loaded")
	assert.Zero(t, r.connections.Load())
}
