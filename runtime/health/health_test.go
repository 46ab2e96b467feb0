package health_test

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/reslint/reslint/runtime/health"
	"github.com/reslint/reslint/runtime/resilience"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	goleak.VerifyTestMain(m)
}

var errDown = errors.New("secret")

type systems struct{ Sber, Receipt resilience.Config }

func loadSystems(t *testing.T) systems {
	s, err := resilience.Load[systems](resilience.FromMap(nil))
	require.NoError(t, err)
	return s
}

func newCheck(t *testing.T, cfg resilience.Config, probe func(context.Context) error, opts ...health.Option) *health.Check {
	check, err := health.NewCheck(cfg, probe, opts...)
	require.NoError(t, err)
	return check
}

// newCountingProbe returns a probe that takes a second, or until its context ends.
func newCountingProbe(probeCount *atomic.Int64, result error) func(context.Context) error {
	return func(ctx context.Context) error {
		probeCount.Add(1)
		select {
		case <-time.After(time.Second):
			return result
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func TestCallersShareOneProbePerTTL(t *testing.T) {
	for name, testCase := range map[string]struct {
		result       error
		opts         []health.Option
		expectedTTLs []time.Duration // in seconds
	}{
		"success":            {nil, nil, []time.Duration{30, 30}},
		"success, long TTL":  {nil, []health.Option{health.WithTTL(time.Minute)}, []time.Duration{60, 60}},
		"failure":            {errDown, nil, []time.Duration{1, 2, 4, 5, 5}},
		"failure, short TTL": {errDown, []health.Option{health.WithTTL(3 * time.Second)}, []time.Duration{1, 2, 3, 3}},
	} {
		synctest.Test(t, func(t *testing.T) {
			var probeCount atomic.Int64
			check := newCheck(t, loadSystems(t).Sber, newCountingProbe(&probeCount, testCase.result), testCase.opts...)
			requestResults := func() int64 {
				var wg sync.WaitGroup
				for range 50 {
					wg.Go(func() { assert.Equal(t, testCase.result, check.Result(t.Context()).Err) })
				}
				wg.Wait()
				synctest.Wait()
				return probeCount.Load()
			}
			for index, ttl := range testCase.expectedTTLs {
				assert.EqualValues(t, index+1, requestResults(), name)
				time.Sleep(ttl*time.Second - time.Nanosecond)
				assert.EqualValues(t, index+1, requestResults(), name)
				time.Sleep(time.Nanosecond)
			}
		})
	}
}

func TestCanceledCallerDoesNotChangeTheResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var probeCount atomic.Int64
		check := newCheck(t, loadSystems(t).Sber, newCountingProbe(&probeCount, nil))
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		assert.ErrorIs(t, check.Result(ctx).Err, context.DeadlineExceeded)
		assert.NoError(t, check.Result(t.Context()).Err)
		assert.NoError(t, check.Result(ctx).Err, "a cached result needs no time")
		assert.EqualValues(t, 1, probeCount.Load())
	})
}

func TestProbesThatIgnoreTheirTimeoutNeitherPileUpNorBlockRecovery(t *testing.T) {
	for timeout, opts := range map[time.Duration][]health.Option{8 * time.Second: nil, time.Second: {health.WithTimeout(time.Second)}} {
		synctest.Test(t, func(t *testing.T) {
			var probeCount atomic.Int64
			start := time.Now()
			check := newCheck(t, loadSystems(t).Sber, func(context.Context) error {
				if probeCount.Add(1); time.Since(start) < 10*time.Minute {
					<-t.Context().Done()
				}
				return nil
			}, opts...)
			assert.ErrorIs(t, check.Result(t.Context()).Err, resilience.ErrTimeout)
			assert.Equal(t, timeout, time.Since(start))
			for check.Result(t.Context()).Err != nil {
				require.Less(t, time.Since(start), 20*time.Minute)
				time.Sleep(time.Second)
			}
			assert.EqualValues(t, 6, probeCount.Load())
		})
	}
}

func TestProbeBypassesThePolicyOfItsClient(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	cfg := loadSystems(t).Sber
	cfg.Breaker.Mode = resilience.ModeOpen
	cfg.Timeout = resilience.TimeoutConfig{Connect: time.Minute, Read: 2 * time.Minute, Total: 3 * time.Minute}
	policy, err := resilience.New(cfg)
	require.NoError(t, err)
	client := resilience.NewHTTPClient(cfg, resilience.WithPolicy(policy))
	defer client.CloseIdleConnections()
	require.ErrorIs(t, health.Get(client, server.URL)(t.Context()), resilience.ErrOpen)
	assert.NoError(t, newCheck(t, cfg, health.Get(client, server.URL)).Result(t.Context()).Err)
}

func TestProbeThatAbortsIsDownUntilTheNext(t *testing.T) {
	for expected, exit := range map[string]func(){"panicked: boom": func() { panic("boom") }, "ended its goroutine": runtime.Goexit} {
		synctest.Test(t, func(t *testing.T) {
			check := newCheck(t, loadSystems(t).Sber, func(context.Context) error { exit(); return nil })
			assert.ErrorContains(t, check.Result(t.Context()).Err, expected)
			exit = func() {}
			time.Sleep(time.Minute)
			assert.NoError(t, check.Result(t.Context()).Err)
		})
	}
}

func TestHandlerReportsEachSystem(t *testing.T) {
	const at = `"checked_at": "2000-01-01T00:00:00.1Z"`
	newShortProbe := func(result error) func(context.Context) error {
		return func(context.Context) error { time.Sleep(100 * time.Millisecond); return result }
	}
	for name, testCase := range map[string]struct {
		result          error
		opts            []health.Option
		code            int
		status, receipt string
	}{
		"up":       {nil, nil, 200, "up", `"status": "up"`},
		"down":     {errDown, nil, 503, "down", `"status": "down"`},
		"optional": {errDown, []health.Option{health.Optional()}, 200, "up", `"status": "down", "optional": true`},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, recorder := loadSystems(t), httptest.NewRecorder()
			health.Handler(
				newCheck(t, s.Sber, newShortProbe(nil)),
				newCheck(t, s.Receipt, newShortProbe(testCase.result), testCase.opts...),
			).ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/readyz", nil))
			assert.Equal(t, testCase.code, recorder.Code, name)
			assert.Equal(t, "application/json", recorder.Header().Get("Content-Type"))
			// Both ended after 100 ms, so they ran side by side.
			assert.JSONEq(t, `{"status": "`+testCase.status+`", "systems": [
				{"system": "sber", "status": "up", `+at+`}, {"system": "receipt", `+testCase.receipt+`, `+at+`}]}`, recorder.Body.String(), name)
		})
	}
}

func TestHungOptionalSystemDoesNotDelayReadiness(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := loadSystems(t)
		handler := health.Handler(
			newCheck(t, s.Receipt, func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }, health.Optional()),
			newCheck(t, s.Sber, func(context.Context) error { return nil }))
		for _, receipt := range []string{`"status":"unknown","optional":true}`, `"status":"down"`} {
			start, recorder := time.Now(), httptest.NewRecorder()
			handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/readyz", nil))
			assert.Less(t, time.Since(start), time.Second, "Kubernetes waits a second by default")
			assert.Equal(t, http.StatusOK, recorder.Code)
			assert.Contains(t, recorder.Body.String(), `"system":"receipt",`+receipt)
			time.Sleep(10 * time.Second)
		}
	})
}

// apiError prints a response body, as the errors of generated clients do.
type apiError struct{ StatusCode int }

func (apiError) Error() string { return "secret" }

func TestProbeErrorKeepsNoResponseBody(t *testing.T) {
	check := newCheck(t, loadSystems(t).Sber, func(context.Context) error { return apiError{503} }, health.WithTimeout(time.Minute))
	assert.EqualError(t, check.Result(t.Context()).Err, "status 503 Service Unavailable")
}

func TestGet(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			w.WriteHeader(http.StatusMultipleChoices)
		} else if r.URL.Path != "/health" {
			http.NotFound(w, r)
		}
	}))
	probePath := func(path string) error {
		return newCheck(t, loadSystems(t).Sber, health.Get(server.Client(), server.URL+path), health.WithTimeout(time.Minute)).Result(t.Context()).Err
	}
	assert.NoError(t, probePath("/health"))
	assert.NoError(t, probePath("/moved"))
	assert.EqualError(t, probePath("/other"), "status 404 Not Found")
	server.Close()
	err := probePath("/secret?key=secret")
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "secret")
}

func TestNewCheckRejectsBadInput(t *testing.T) {
	probe := func(context.Context) error { return nil }
	_, err := health.NewCheck(resilience.Config{}, probe)
	assert.ErrorContains(t, err, "not loaded")
	_, err = health.NewCheck(loadSystems(t).Sber, nil)
	assert.ErrorContains(t, err, "no probe")
	_, err = health.NewCheck(loadSystems(t).Sber, probe, health.WithTTL(0))
	assert.ErrorContains(t, err, "must be positive")
}
