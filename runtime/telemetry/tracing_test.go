package telemetry_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/telemetry"
)

func newRecordingProvider() (*tracetest.SpanRecorder, trace.TracerProvider) {
	recorder := tracetest.NewSpanRecorder()
	return recorder, sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder))
}

func TestSpans(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		recorder, provider := newRecordingProvider()
		policy := newPolicy(t, loadConfig(t, "CB__MINIMUM_CALLS=6"), telemetry.WithTracing(provider))
		ctx, parent := provider.Tracer("test").Start(t.Context(), "parent")
		var operationSpan trace.SpanContext
		for range 3 {
			_ = resilience.DoIdempotent(ctx, policy, func(ctx context.Context) error {
				operationSpan = trace.SpanContextFromContext(ctx)
				return errReset
			})
		}
		spans := recorder.Ended()
		require.Len(t, spans, 3)
		failed, rejected := spans[1], spans[2]
		assert.Equal(t, "call sber", failed.Name())
		assert.Equal(t, parent.SpanContext(), failed.Parent())
		assert.Equal(t, operationSpan, failed.SpanContext())
		assert.Equal(t, sdktrace.Status{Code: codes.Error, Description: `Get "https://sber.test/...": EOF`}, failed.Status())
		require.Len(t, failed.Events(), 2)
		assert.Contains(t, failed.Events()[0].Attributes, attribute.String("resilience.retry.cause", failed.Status().Description))
		buildAttributes := func(state, outcome string, attempts int) []attribute.KeyValue {
			return []attribute.KeyValue{
				attribute.String("external.system", "sber"), attribute.String("circuit_breaker.state", state),
				attribute.String("resilience.outcome", outcome), attribute.Int("resilience.attempts", attempts),
			}
		}
		assert.ElementsMatch(t, buildAttributes("closed", "failure", 3), failed.Attributes())
		assert.ElementsMatch(t, buildAttributes("open", "open", 0), rejected.Attributes())
	})
}

func TestSpanEndsWithAPanicAndWithTheBody(t *testing.T) {
	recorder, provider := newRecordingProvider()
	policy := newPolicy(t, loadConfig(t), telemetry.WithTracing(provider))
	assert.Panics(t, func() { _ = resilience.Do(t.Context(), policy, func(context.Context) error { panic("boom") }) })
	require.Len(t, recorder.Ended(), 1)
	assert.Equal(t, codes.Error, recorder.Ended()[0].Status().Code)

	synctest.Test(t, func(t *testing.T) {
		recorder.Reset()
		policy := newPolicy(t, loadConfig(t), telemetry.WithTracing(provider))
		resp, err := resilience.Call(t.Context(), policy, func(context.Context) (*http.Response, error) {
			return &http.Response{StatusCode: 200, Body: io.NopCloser(strings.NewReader("x"))}, nil
		})
		require.NoError(t, err)
		assert.Empty(t, recorder.Ended())
		assert.NoError(t, resp.Body.Close())
		require.Len(t, recorder.Ended(), 1)
		assert.Equal(t, codes.Unset, recorder.Ended()[0].Status().Code)
	})
}

func TestSpanEndsThoughALaterHookStartsItsOwn(t *testing.T) {
	recorder, provider := newRecordingProvider()
	policy, err := resilience.New(loadConfig(t), telemetry.WithTracing(provider), resilience.WithHooks(resilience.Hooks{
		CallStarted: func(ctx context.Context) context.Context {
			ctx, _ = provider.Tracer("test").Start(ctx, "the hook's own")
			return ctx
		},
	}))
	require.NoError(t, err)
	require.NoError(t, resilience.Do(t.Context(), policy, returnAfter(0, nil)))
	require.Len(t, recorder.Ended(), 1)
	assert.Equal(t, "call sber", recorder.Ended()[0].Name())
}

func TestSpanHasTheStateOfItsKeyInAGroup(t *testing.T) {
	recorder, provider := newRecordingProvider()
	group, err := resilience.NewGroup(loadConfig(t, "CB__MINIMUM_CALLS=1", "CB__HALF_OPEN_AFTER_MS=3600000"), telemetry.WithTracing(provider), discardLogs)
	require.NoError(t, err)
	for _, key := range []string{"dead", "dead", "other"} {
		_ = resilience.Do(t.Context(), group.Policy(key), returnAfter(0, errReset))
	}
	for index, expected := range []string{"closed", "open", "closed"} {
		assert.Contains(t, recorder.Ended()[index].Attributes(), attribute.String("circuit_breaker.state", expected))
	}
}
