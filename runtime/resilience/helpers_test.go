package resilience_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/reslint/reslint/runtime/resilience"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var (
	errGeneric   = errors.New("boom")
	errTransient = resilience.Transient(errGeneric)
)

// parseAssignments turns "A=1 B=2" into a map, with prefix before each name.
func parseAssignments(prefix, assignments string) map[string]string {
	values := map[string]string{}
	for assignment := range strings.FieldsSeq(assignments) {
		name, value, _ := strings.Cut(assignment, "=")
		values[prefix+name] = value
	}
	return values
}

func loadConfig(t testing.TB, assignments string) resilience.Config {
	t.Helper()
	systems, err := resilience.Load[struct{ Sber resilience.Config }](resilience.FromMap(parseAssignments("RESILIENCE__SBER__", assignments)))
	require.NoError(t, err)
	return systems.Sber
}

func newPolicy(t testing.TB, assignments string, opts ...resilience.Option) *resilience.Policy {
	t.Helper()
	quiet := resilience.WithLogger(slog.New(slog.DiscardHandler))
	p, err := resilience.New(loadConfig(t, assignments), append([]resilience.Option{quiet}, opts...)...)
	require.NoError(t, err)
	return p
}

// opensOnFirstFailure makes a breaker that opens if its first result is a failure.
const opensOnFirstFailure = "CB__MINIMUM_CALLS=1 CB__SLIDING_WINDOW_SIZE=10 CB__FAILURE_RATE_THRESHOLD=0.1 "

func returnError(err error) func(context.Context) error {
	return func(context.Context) error { return err }
}

func blockUntilDone(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

// startBlockedCall starts a call that lasts until the returned function gives it its result.
func startBlockedCall(t *testing.T, p *resilience.Policy) (finish func(error)) {
	t.Helper()
	running, result, done := make(chan struct{}), make(chan error), make(chan error, 1)
	go func() {
		done <- resilience.Do(t.Context(), p, func(context.Context) error {
			close(running)
			return <-result
		})
	}()
	select {
	case <-running:
	case err := <-done:
		require.FailNow(t, "the call was not admitted", "%v", err)
	}
	return func(err error) {
		result <- err
		require.ErrorIs(t, <-done, err)
	}
}

// runInGoroutine runs fn, which may panic or call Goexit, and returns what it panicked with.
func runInGoroutine(fn func()) (panicked any) {
	var wg sync.WaitGroup
	wg.Go(func() {
		defer func() { panicked = recover() }()
		fn()
	})
	wg.Wait()
	return panicked
}

type countingBody struct {
	io.Reader
	read, closed atomic.Int64
}

func (b *countingBody) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	b.read.Add(int64(n))
	return n, err
}

func (b *countingBody) Close() error {
	b.closed.Add(1)
	if closer, ok := b.Reader.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

func newResponse(code int, body io.Reader) *http.Response {
	return &http.Response{StatusCode: code, Header: http.Header{}, Body: &countingBody{Reader: body}}
}

func returnResponse(resp *http.Response) func(context.Context) (*http.Response, error) {
	return func(context.Context) (*http.Response, error) { return resp, nil }
}

// newMemoryDialer returns a dialer that connects to handler in memory, and so on
// fake time, whatever the host. The server accepts HTTP/1.1 and, for WithH2C, HTTP/2.
func newMemoryDialer(t *testing.T, handler http.HandlerFunc) dialFunc {
	server := httptest.NewTestServer(t, handler)
	server.Config.Protocols = new(http.Protocols)
	server.Config.Protocols.SetHTTP1(true)
	server.Config.Protocols.SetUnencryptedHTTP2(true)
	return server.Client().Transport.(*http.Transport).DialContext
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

func newDialingClient(t *testing.T, cfg resilience.Config, dial dialFunc, opts ...resilience.ClientOption) *http.Client {
	client := resilience.NewHTTPClient(cfg, append([]resilience.ClientOption{resilience.WithProxy(nil), resilience.WithDialer(dial)}, opts...)...)
	t.Cleanup(client.CloseIdleConnections)
	return client
}

// newProtectedClient returns a client that applies p, and whose requests handler serves in memory.
func newProtectedClient(t *testing.T, p *resilience.Policy, handler http.HandlerFunc, opts ...resilience.ClientOption) *http.Client {
	return newDialingClient(t, p.Config(), newMemoryDialer(t, handler), append(opts, resilience.WithPolicy(p))...)
}

const bankURL = "http://bank.test/pay"

// sendRequest returns the status and the body of the response. headers holds names and values in turn.
func sendRequest(ctx context.Context, client *http.Client, method, address, body string, headers ...string) (int, string, error) {
	req, err := http.NewRequestWithContext(ctx, method, address, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	for header := range slices.Chunk(headers, 2) {
		req.Header.Set(header[0], header[1])
	}
	resp, err := client.Do(req)
	if err != nil {
		return 0, "", err
	}
	defer func() { _ = resp.Body.Close() }()
	content, err := io.ReadAll(resp.Body)
	return resp.StatusCode, string(content), err
}

func sendGet(ctx context.Context, client *http.Client) error {
	_, _, err := sendRequest(ctx, client, http.MethodGet, bankURL, "")
	return err
}

func sleepFor(duration time.Duration, result error) func(context.Context) error {
	return func(context.Context) error {
		time.Sleep(duration)
		return result
	}
}

// reportRecorder collects the reports of a policy's calls.
type reportRecorder struct {
	mu      sync.Mutex
	reports []resilience.CallReport
}

func (r *reportRecorder) getOption() resilience.Option {
	return resilience.WithHooks(resilience.Hooks{CallEnded: func(_ context.Context, report resilience.CallReport) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.reports = append(r.reports, report)
	}})
}

func (r *reportRecorder) listOutcomes() []resilience.Outcome {
	r.mu.Lock()
	defer r.mu.Unlock()
	var outcomes []resilience.Outcome
	for _, report := range r.reports {
		outcomes = append(outcomes, report.Outcome)
	}
	return outcomes
}
