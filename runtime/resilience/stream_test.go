package resilience_test

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// newEventHandler sends one byte a second, eventCount times, and then ends the response or stalls.
func newEventHandler(eventCount int, shouldStall bool) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		for range eventCount {
			writeAndFlush(w, []byte("x"))
			select {
			case <-time.After(time.Second):
			case <-req.Context().Done():
				return
			}
		}
		if shouldStall {
			<-req.Context().Done()
		}
	}
}

// download has the shape of the output of S3's GetObject.
type download struct{ Body io.ReadCloser }

// embeddedResponse has the shape of go-github's Response.
type embeddedResponse struct{ *http.Response }

type opener = func(context.Context) (*http.Response, error)

// newStreamOpener returns a function that opens a response under p, as a result of type T, and returns its reader.
func newStreamOpener[T any](wrap func(*http.Response) T, unwrap func(T) io.Reader) func(context.Context, *resilience.Policy, bool, opener) (io.Reader, error) {
	return func(ctx context.Context, p *resilience.Policy, isStreaming bool, open opener) (io.Reader, error) {
		run := resilience.Call[T]
		if isStreaming {
			run = resilience.Stream[T]
		}
		result, err := run(ctx, p, func(ctx context.Context) (result T, err error) {
			resp, err := open(ctx)
			if err != nil {
				return result, err
			}
			return wrap(resp), nil
		})
		if err != nil {
			return nil, err
		}
		return unwrap(result), nil
	}
}

var streamOpeners = map[string]func(context.Context, *resilience.Policy, bool, opener) (io.Reader, error){
	"response":          newStreamOpener(func(r *http.Response) *http.Response { return r }, func(r *http.Response) io.Reader { return r.Body }),
	"ReadCloser":        newStreamOpener(func(r *http.Response) io.ReadCloser { return r.Body }, func(r io.ReadCloser) io.Reader { return r }),
	"body field":        newStreamOpener(func(r *http.Response) *download { return &download{r.Body} }, func(d *download) io.Reader { return d.Body }),
	"embedded response": newStreamOpener(func(r *http.Response) embeddedResponse { return embeddedResponse{r} }, func(r embeddedResponse) io.Reader { return r.Body }),
	"opaque reader":     newStreamOpener(func(r *http.Response) *bufio.Reader { return bufio.NewReader(r.Body) }, func(r *bufio.Reader) io.Reader { return r }),
}

func TestReturnedStreams(t *testing.T) {
	for name, testCase := range map[string]struct {
		isStreaming      bool
		handler          http.HandlerFunc
		expectedDuration time.Duration
		expectedErr      error
		expectedState    resilience.State
	}{
		"Call, short":     {false, newEventHandler(3, false), 3 * time.Second, nil, resilience.Closed},
		"Call, long":      {false, newEventHandler(60, false), 8 * time.Second, resilience.ErrTimeout, resilience.Closed},
		"Call, stalled":   {false, newEventHandler(1, true), 5 * time.Second, resilience.ErrTimeout, resilience.Open},
		"Stream, long":    {true, newEventHandler(60, false), time.Minute, nil, resilience.Closed},
		"Stream, stalled": {true, newEventHandler(20, true), 24 * time.Second, resilience.ErrTimeout, resilience.Open},
	} {
		for resultType, openStream := range streamOpeners {
			t.Run(name+", "+resultType, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					var recorder reportRecorder
					p, start := newPolicy(t, opensOnFirstFailure, recorder.getOption()), time.Now()
					reader, err := openStream(t.Context(), p, testCase.isStreaming, newGetOperation(newProtectedClient(t, p, testCase.handler), bankURL))
					require.NoError(t, err)
					synctest.Wait()
					assert.Equal(t, 1, p.Bulkhead().InUse)

					_, err = io.ReadAll(reader)
					assert.ErrorIs(t, err, testCase.expectedErr)
					assert.Equal(t, testCase.expectedDuration, time.Since(start))
					synctest.Wait()
					assert.Zero(t, p.Bulkhead().InUse)
					assert.Equal(t, testCase.expectedState, p.State())
					assert.Len(t, recorder.listOutcomes(), 1)
				})
			})
		}
	}
}

func TestCancelingAStreamReleasesItsPermit(t *testing.T) {
	for resultType, openStream := range streamOpeners {
		synctest.Test(t, func(t *testing.T) {
			p := newPolicy(t, opensOnFirstFailure)
			ctx, cancel := context.WithCancel(t.Context())
			_, err := openStream(ctx, p, true, newGetOperation(newProtectedClient(t, p, newEventHandler(1, true)), bankURL))
			require.NoError(t, err)
			time.Sleep(time.Hour)
			assert.Equal(t, 1, p.Bulkhead().InUse, "%s: a consumer that is not reading is no gap", resultType)
			cancel()
			synctest.Wait()
			assert.Zero(t, p.Bulkhead().InUse, resultType)
			assert.Equal(t, resilience.Closed, p.State(), resultType)
		})
	}
}

func TestStreamLimitsTheGapsOfAnotherClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := httptest.NewTestServer(t, newEventHandler(20, true)).Client()
		resp, err := resilience.Stream(t.Context(), newPolicy(t, ""), newGetOperation(client, bankURL))
		require.NoError(t, err)
		body, err := io.ReadAll(resp.Body)
		assert.Len(t, body, 20)
		assert.ErrorIs(t, err, resilience.ErrTimeout)
	})
}

func TestStreamLimitsTheOpening(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, start := newPolicy(t, opensOnFirstFailure), time.Now()
		body := &countingBody{Reader: strings.NewReader("late")}
		_, err := resilience.Stream(t.Context(), p, func(ctx context.Context) (io.ReadCloser, error) {
			<-ctx.Done()
			return body, nil
		})
		assert.ErrorIs(t, err, resilience.ErrTimeout)
		assert.Equal(t, 8*time.Second, time.Since(start))
		assert.EqualValues(t, 1, body.closed.Load())
		assert.Equal(t, resilience.Open, p.State())
	})
}

func TestOperationMayConsumeItsStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, opensOnFirstFailure+"CB__SLOW_CALL_MS=1000")
		client := newProtectedClient(t, p, newEventHandler(60, false))
		body, err := resilience.Stream(t.Context(), p, func(ctx context.Context) (string, error) {
			_, body, err := sendRequest(ctx, client, http.MethodGet, bankURL, "")
			return body, err
		})
		require.NoError(t, err)
		assert.Len(t, body, 60)
		assert.Zero(t, p.Bulkhead().InUse)
		assert.Equal(t, resilience.Closed, p.State())
	})
}

func TestProgressingBodyInsideACallIsNeitherCountedNorRetried(t *testing.T) {
	assert.Equal(t, notCounted, measureEffect(t, func(p *resilience.Policy, ran func()) {
		client := newDialingClient(t, p.Config(), func(context.Context, string, string) (net.Conn, error) {
			clientEnd, serverEnd := net.Pipe()
			go func() { _, _ = io.Copy(io.Discard, serverEnd) }()
			go func() {
				time.Sleep(time.Millisecond)
				for _, err := io.WriteString(serverEnd, "HTTP/1.1 200 OK\r\n\r\n"); err == nil; _, err = io.WriteString(serverEnd, "x") {
					time.Sleep(time.Second)
				}
			}()
			return clientEnd, nil
		})
		err := resilience.DoIdempotent(context.Background(), p, func(ctx context.Context) error { ran(); return sendGet(ctx, client) })
		assert.ErrorIs(t, err, resilience.ErrTimeout)
		time.Sleep(time.Second)
	}))
}

func TestStreamThatIsAProbeCountsWhenItOpens(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, opensOnFirstFailure+"CB__HALF_OPEN_ATTEMPTS=1")
		enterHalfOpen(t, p)
		resp, err := resilience.Stream(t.Context(), p, returnResponse(newResponse(200, strings.NewReader("x"))))
		require.NoError(t, err)
		assert.Equal(t, resilience.Closed, p.State())
		assert.NoError(t, resp.Body.Close())
	})
}

func TestStreamOfAnUnknownTransportKeepsRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, "")
		done, err := resilience.Stream(t.Context(), p, func(ctx context.Context) (<-chan struct{}, error) { return ctx.Done(), nil })
		require.NoError(t, err)
		assert.Equal(t, 1, p.Bulkhead().InUse)
		synctest.Sleep(time.Hour)
		assert.Zero(t, p.Bulkhead().InUse)
		select {
		case <-done:
			t.Error("the stream's context was canceled")
		default:
		}
	})
}
