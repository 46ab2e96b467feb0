package benchmarks

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/failsafe-go/failsafe-go/timeout"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/sony/gobreaker/v2"
	"github.com/stretchr/testify/require"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"golang.org/x/sync/semaphore"

	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/telemetry"
)

type (
	operation func(context.Context) (int, error)
	// A stack runs an operation under a retry, a breaker, a bulkhead and a timeout.
	stack func(context.Context, operation) (int, error)
)

// The bulkhead is wide enough for a parallel run on any machine.
const permitCount = 4096

func newPolicy(tb testing.TB, opts ...resilience.Option) *resilience.Policy {
	systems, err := resilience.Load[struct{ Peer resilience.Config }](resilience.FromMap(map[string]string{
		"RESILIENCE__PEER__CB__HALF_OPEN_AFTER_MS": "3600000",
	}))
	require.NoError(tb, err)
	systems.Peer.Bulkhead.MaxConcurrent = permitCount
	policy, err := resilience.New(systems.Peer, append(opts, resilience.WithLogger(slog.New(slog.DiscardHandler)))...)
	require.NoError(tb, err)
	return policy
}

func newRuntimeStack(tb testing.TB, opts ...resilience.Option) stack {
	policy := newPolicy(tb, opts...)
	return func(ctx context.Context, fn operation) (int, error) {
		return resilience.CallIdempotent(ctx, policy, fn)
	}
}

var errTransient = errors.New("transient")

func isTransient(err error) bool { return errors.Is(err, errTransient) }

func newFailsafeStack(testing.TB) stack {
	executor := failsafe.With[int](
		retrypolicy.NewBuilder[int]().WithMaxAttempts(3).WithBackoff(500*time.Millisecond, 5*time.Second).
			WithJitterFactor(0.25).HandleErrors(errTransient).Build(),
		circuitbreaker.NewBuilder[int]().WithFailureThresholdRatio(25, 50).WithDelay(time.Hour).Build(),
		bulkhead.New[int](permitCount),
		timeout.New[int](8*time.Second),
	)
	return func(ctx context.Context, fn operation) (int, error) {
		return executor.WithContext(ctx).GetWithExecution(func(e failsafe.Execution[int]) (int, error) {
			return fn(e.Context())
		})
	}
}

func newManualStack(testing.TB) stack {
	breaker := gobreaker.NewCircuitBreaker[int](gobreaker.Settings{Timeout: time.Hour})
	permitPool := semaphore.NewWeighted(permitCount)
	attempts, delay, retryIf := retry.Attempts(3), retry.Delay(500*time.Millisecond), retry.RetryIf(isTransient)
	return func(ctx context.Context, fn operation) (int, error) {
		return retry.DoWithData(func() (int, error) {
			return breaker.Execute(func() (int, error) {
				if !permitPool.TryAcquire(1) {
					return 0, errors.New("full")
				}
				defer permitPool.Release(1)
				ctx, cancel := context.WithTimeout(ctx, 8*time.Second)
				defer cancel()
				return fn(ctx)
			})
		}, retry.Context(ctx), attempts, delay, retryIf, retry.LastErrorOnly(true))
	}
}

var stacks = []struct {
	name  string
	build func(testing.TB) stack
}{
	{"reslint", func(tb testing.TB) stack { return newRuntimeStack(tb) }},
	{"failsafe-go", newFailsafeStack},
	{"by-hand", newManualStack},
	{"reslint+metrics", func(tb testing.TB) stack { return newRuntimeStack(tb, telemetry.WithMetrics(prometheus.NewRegistry())) }},
	// Every span is sampled and recorded; none is exported.
	{"reslint+metrics+tracing", func(tb testing.TB) stack {
		return newRuntimeStack(tb, telemetry.WithMetrics(prometheus.NewRegistry()), telemetry.WithTracing(sdktrace.NewTracerProvider()))
	}},
}

// returnResult asks for ctx.Done(), as any real I/O does, which makes a context allocate its channel.
func returnResult(ctx context.Context) (int, error) {
	select {
	case <-ctx.Done():
		return 0, ctx.Err()
	default:
		return 4242, nil
	}
}

// runForEachStack gives run a cancellable context: that of the benchmark.
func runForEachStack(b *testing.B, run func(*testing.B, context.Context, stack)) {
	for _, s := range stacks {
		b.Run(s.name, func(b *testing.B) {
			b.ReportAllocs()
			run(b, b.Context(), s.build(b))
		})
	}
}

func BenchmarkSerial(b *testing.B) {
	runForEachStack(b, func(b *testing.B, ctx context.Context, call stack) {
		for b.Loop() {
			if _, err := call(ctx, returnResult); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkParallel(b *testing.B) {
	runForEachStack(b, func(b *testing.B, ctx context.Context, call stack) {
		b.ResetTimer()
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				if _, err := call(ctx, returnResult); err != nil {
					b.Error(err)
					return
				}
			}
		})
	})
}

func BenchmarkRejected(b *testing.B) {
	runForEachStack(b, func(b *testing.B, ctx context.Context, call stack) {
		errBroken := errors.New("broken")
		for range 50 {
			_, _ = call(ctx, func(context.Context) (int, error) { return 0, errBroken })
		}
		for b.Loop() {
			if _, err := call(ctx, returnResult); err == nil {
				b.Fatal("the breaker is not open")
			}
		}
	})
}

// BenchmarkSpeedup reports how many times as fast as failsafe-go a serial call is, by the medians.
// The two take turns, so that a machine whose speed drifts slows both alike.
func BenchmarkSpeedup(b *testing.B) {
	const batchSize = 100
	var samples [2][]time.Duration
	calls := [2]stack{newRuntimeStack(b), newFailsafeStack(b)}
	for b.Loop() {
		for index, call := range calls {
			start := time.Now()
			for range batchSize {
				if _, err := call(b.Context(), returnResult); err != nil {
					b.Fatal(err)
				}
			}
			samples[index] = append(samples[index], time.Since(start))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(computeMedian(samples[1])/computeMedian(samples[0]), "speedup")
}

func computeMedian(samples []time.Duration) float64 {
	slices.Sort(samples)
	return float64(samples[len(samples)/2])
}
