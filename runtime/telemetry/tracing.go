package telemetry

import (
	"context"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/reslint/reslint/runtime/resilience"
)

const scopeName = "github.com/reslint/reslint/runtime/telemetry"

// WithTracing gives each call a span from provider; nil means the global one.
// The span has external.system, and circuit_breaker.state as the call found it.
// The operation's context carries the span, and each retry is an event in it.
func WithTracing(provider trace.TracerProvider) resilience.Option {
	if provider == nil {
		provider = otel.GetTracerProvider()
	}
	return resilience.WithObserver(func(policy *resilience.Policy) (resilience.Hooks, error) {
		tracer, name := provider.Tracer(scopeName), "call "+policy.System()
		startOptions := []trace.SpanStartOption{trace.WithAttributes(attribute.String("external.system", policy.System()))}
		key := new(spanKey)
		return resilience.Hooks{
			CallStarted: func(ctx context.Context) context.Context {
				ctx, span := tracer.Start(ctx, name, startOptions...)
				return context.WithValue(ctx, key, span)
			},
			Retrying:  key.recordRetry,
			CallEnded: key.endSpan,
		}, nil
	})
}

// A spanKey finds the span of one policy's call, which is not the context's
// current span if a later hook has started another.
type spanKey struct{ _ byte } // not empty, so that each has its own address

func (k *spanKey) getSpan(ctx context.Context) trace.Span { return ctx.Value(k).(trace.Span) }

func (k *spanKey) recordRetry(ctx context.Context, cause error, wait time.Duration) {
	k.getSpan(ctx).AddEvent("retry", trace.WithAttributes(
		attribute.String("resilience.retry.cause", cause.Error()),
		attribute.Int64("resilience.retry.wait_ms", wait.Milliseconds()),
	))
}

func (k *spanKey) endSpan(ctx context.Context, report resilience.CallReport) {
	span := k.getSpan(ctx)
	if span.IsRecording() {
		span.SetAttributes(
			// From the report, since in a group each key has its own state.
			attribute.String("circuit_breaker.state", report.State.String()),
			attribute.String("resilience.outcome", string(report.Outcome)),
			attribute.Int("resilience.attempts", report.Attempts),
		)
		if report.Err != nil {
			span.SetStatus(codes.Error, report.Err.Error())
		}
	}
	span.End()
}
