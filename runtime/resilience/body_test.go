package resilience_test

import (
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

func TestResponseHoldsItsPermitAndContext(t *testing.T) {
	for name, end := range map[string]func(*testing.T, io.ReadCloser, context.CancelFunc){
		"EOF": func(t *testing.T, body io.ReadCloser, _ context.CancelFunc) {
			assert.NoError(t, iotest.TestReader(body, []byte("receipt")))
		},
		"Close": func(t *testing.T, body io.ReadCloser, _ context.CancelFunc) {
			assert.NoError(t, body.Close())
			_, err := io.ReadAll(body)
			assert.ErrorIs(t, err, http.ErrBodyReadAfterClose)
		},
		"total timeout": func(t *testing.T, body io.ReadCloser, _ context.CancelFunc) {
			time.Sleep(2 * time.Second)
			_, err := io.ReadAll(body)
			assert.ErrorIs(t, err, resilience.ErrTimeout)
		},
		"cancellation": func(t *testing.T, body io.ReadCloser, cancel context.CancelFunc) {
			cancel()
			synctest.Wait()
			_, err := io.ReadAll(body)
			assert.ErrorIs(t, err, context.Canceled)
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ended := 0
				p := newPolicy(t, opensOnFirstFailure, resilience.WithHooks(resilience.Hooks{
					CallEnded: func(context.Context, resilience.CallReport) { ended++ },
				}))
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				var operationContext context.Context
				body := &countingBody{Reader: strings.NewReader("receipt")}
				resp, err := resilience.Call(ctx, p, func(ctx context.Context) (*http.Response, error) {
					operationContext = ctx
					return &http.Response{StatusCode: 200, Body: body}, nil
				})
				require.NoError(t, err)
				time.Sleep(7 * time.Second)
				assert.Equal(t, 1, p.Bulkhead().InUse)
				assert.NoError(t, operationContext.Err())

				end(t, resp.Body, cancel)
				synctest.Wait()
				assert.Zero(t, p.Bulkhead().InUse)
				assert.Error(t, operationContext.Err())
				assert.NoError(t, resp.Body.Close())
				assert.EqualValues(t, 1, body.closed.Load())
				assert.Equal(t, 1, ended)
				assert.Equal(t, resilience.Closed, p.State(), "the system did nothing wrong")
			})
		})
	}
}

func TestOutcomeOfBodyReads(t *testing.T) {
	stalled := func() io.Reader { r, _ := io.Pipe(); return r }
	for name, testCase := range map[string]struct {
		body        func() io.Reader
		cancelAfter time.Duration
		expected    effect
		expectedErr error
	}{
		"broken":    {func() io.Reader { return iotest.ErrReader(errTransient) }, time.Hour, failure, errGeneric},
		"stalled":   {stalled, time.Hour, failure, resilience.ErrTimeout},
		"cancelled": {stalled, time.Second, notCounted, context.Canceled},
	} {
		assert.Equal(t, testCase.expected, measureEffect(t, func(p *resilience.Policy, ran func()) {
			ctx, cancel := context.WithCancel(context.Background())
			defer time.AfterFunc(testCase.cancelAfter, cancel).Stop()
			resp, err := resilience.CallIdempotent(ctx, p, func(context.Context) (*http.Response, error) {
				ran()
				return newResponse(200, testCase.body()), nil
			})
			require.NoError(t, err)
			_, err = io.ReadAll(resp.Body)
			assert.ErrorIs(t, err, testCase.expectedErr, name)
			synctest.Wait()
		}), name)
	}
}

func TestFailedResponseIsDrainedWithinLimitsAndClosed(t *testing.T) {
	for name, testCase := range map[string]struct {
		body    func() io.Reader
		read    int64
		elapsed time.Duration
	}{
		"short":   {func() io.Reader { return strings.NewReader("secret") }, 6, 0},
		"endless": {func() io.Reader { return rand.NewChaCha8([32]byte{}) }, 64 << 10, 0},
		"stalled": {func() io.Reader { r, _ := io.Pipe(); return r }, 0, 100 * time.Millisecond},
	} {
		synctest.Test(t, func(t *testing.T) {
			p, sent, start := newPolicy(t, ""), newResponse(503, testCase.body()), time.Now()
			resp, err := resilience.Call(t.Context(), p, returnResponse(sent))
			assert.Nil(t, resp, name)
			assert.EqualError(t, err, "status 503 Service Unavailable", name)
			body := sent.Body.(*countingBody)
			assert.Equal(t, testCase.read, body.read.Load(), name)
			assert.EqualValues(t, 1, body.closed.Load(), name)
			assert.Equal(t, testCase.elapsed, time.Since(start), name)
			assert.Zero(t, p.Bulkhead().InUse, name)
		})
	}
}

func TestResponseReturnedWithAnErrorIsClosed(t *testing.T) {
	sent := newResponse(404, strings.NewReader("gone"))
	resp, err := resilience.Call(t.Context(), newPolicy(t, ""), func(context.Context) (*http.Response, error) {
		return sent, resilience.CheckStatus(sent)
	})
	assert.Nil(t, resp)
	assert.Error(t, err)
	assert.EqualValues(t, 1, sent.Body.(*countingBody).closed.Load())
}
