package resilience_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// model is the breaker as the documentation describes it.
type model struct {
	config         resilience.BreakerConfig
	state          resilience.State
	period         int
	excessFailures float64
	since          time.Time
	results        []bool // true for a failure
	probesAdmitted int
	history        []resilience.State
}

func (m *model) enterState(state resilience.State) {
	*m = model{config: m.config, state: state, period: m.period + 1, since: time.Now(), history: append(m.history, state)}
}

func (m *model) advanceTime() {
	if m.state == resilience.Open && time.Since(m.since) >= m.config.HalfOpenAfter {
		m.enterState(resilience.HalfOpen)
	}
}

func (m *model) admitCall() bool {
	m.advanceTime()
	if m.state == resilience.HalfOpen && m.probesAdmitted < m.config.HalfOpenAttempts {
		m.probesAdmitted++
		return true
	}
	return m.state == resilience.Closed
}

func (m *model) finishCall(period int, class resilience.Class) {
	if period != m.period {
		return
	}
	if class == resilience.Uncounted {
		m.probesAdmitted--
		return
	}
	m.results = append(m.results, class == resilience.Failure)
	last := m.results[max(0, len(m.results)-m.config.SlidingWindowSize):]
	failures := len(slices.DeleteFunc(slices.Clone(last), func(failed bool) bool { return !failed }))
	threshold := m.config.FailureRateThreshold
	m.excessFailures -= threshold
	if class == resilience.Failure {
		m.excessFailures++
	}
	noiseLimit := 3.5 * math.Sqrt(float64(m.config.SlidingWindowSize)*threshold*(1-threshold))
	m.excessFailures = min(max(m.excessFailures, 0), noiseLimit)
	isSignificant := failures == len(last) || m.excessFailures >= noiseLimit
	switch {
	case m.state == resilience.HalfOpen && failures > 0:
		m.enterState(resilience.Open)
	case m.state == resilience.HalfOpen && len(m.results) == m.config.HalfOpenAttempts:
		m.enterState(resilience.Closed)
	case m.state == resilience.Closed && len(last) >= m.config.MinimumCalls && isSignificant &&
		failures*10 >= int(m.config.FailureRateThreshold*10+0.5)*len(last):
		m.enterState(resilience.Open)
	}
}

type classError resilience.Class

func (classError) Error() string { return "classified" }

func TestBreakerAgreesWithModel(t *testing.T) {
	entered := map[resilience.State]int{}
	for seed := range uint64(150) {
		synctest.Test(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			size := 10 + random.IntN(15)
			assignments := fmt.Sprintf(`CB__SLIDING_WINDOW_SIZE=%d CB__MINIMUM_CALLS=%d CB__FAILURE_RATE_THRESHOLD=%.1f
				CB__HALF_OPEN_ATTEMPTS=%d CB__HALF_OPEN_AFTER_MS=5000 TIMEOUT__TOTAL_TIMEOUT_MS=3600000`,
				size, 1+random.IntN(size), float64(1+random.IntN(10))/10, 1+random.IntN(4))
			var history []resilience.State
			p := newPolicy(t, assignments,
				resilience.WithHooks(resilience.Hooks{StateChanged: func(c resilience.StateChange) { history = append(history, c.To) }}),
				resilience.WithClassifier(func(err error) resilience.Class { return resilience.Class(err.(classError)) }))
			m := &model{config: loadConfig(t, assignments).Breaker}

			// Calls overlap and end in any order, while the system's health drifts.
			var running []func(resilience.Class)
			failureRate := 0.0
			for step := range 500 {
				if step%100 == 0 {
					failureRate = []float64{0, 0, 0.2, 0.6, 1}[random.IntN(5)]
				}
				switch action := random.IntN(10); {
				case action == 0:
					time.Sleep(time.Duration(random.IntN(6)) * time.Second)
				case action < 5 && len(running) < 6 && !m.admitCall():
					require.ErrorIs(t, resilience.Do(t.Context(), p, returnError(nil)), resilience.ErrOpen, "seed %d step %d", seed, step)
				case action < 5 && len(running) < 6:
					finish, period := startBlockedCall(t, p), m.period
					running = append(running, func(class resilience.Class) {
						finish(classError(class))
						m.finishCall(period, class)
					})
				case len(running) > 0:
					class := resilience.Answer
					if random.IntN(10) == 0 {
						class = resilience.Uncounted
					} else if random.Float64() < failureRate {
						class = resilience.Failure
					}
					i := random.IntN(len(running))
					running[i](class)
					running = slices.Delete(running, i, i+1)
				}
				m.advanceTime()
				require.Equal(t, m.state, p.State(), "seed %d step %d", seed, step)
			}
			for _, finish := range running {
				finish(resilience.Uncounted)
			}
			require.Equal(t, m.history, history, "seed %d", seed)
			for _, state := range history {
				entered[state]++
			}
		})
	}
	for _, state := range []resilience.State{resilience.Open, resilience.HalfOpen, resilience.Closed} {
		assert.Greater(t, entered[state], 100, "the runs hardly ever entered %s", state)
	}
}

func TestBreakerCountsSlowCallsDaysApart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPolicy(t, "")
		for range 10 {
			time.Sleep(48 * time.Hour)
			require.ErrorIs(t, resilience.Do(t.Context(), p, blockUntilDone), resilience.ErrTimeout)
		}
		err := resilience.Do(t.Context(), p, blockUntilDone)
		assert.ErrorIs(t, err, resilience.ErrOpen)
		assert.ErrorIs(t, err, resilience.ErrUnavailable)
		assert.NotErrorIs(t, err, resilience.ErrFull)
	})
}

func TestSlowSuccessCountsAsFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for duration, expected := range map[time.Duration]resilience.State{time.Second: resilience.Closed, time.Second + 1: resilience.Open} {
			p := newPolicy(t, opensOnFirstFailure+"CB__SLOW_CALL_MS=1000")
			assert.NoError(t, resilience.DoIdempotent(t.Context(), p, func(context.Context) error { time.Sleep(duration); return nil }))
			assert.Equal(t, expected, p.State())
		}
	})
}

func TestTransitionsAreLoggedByDefault(t *testing.T) {
	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	synctest.Test(t, func(t *testing.T) {
		p, err := resilience.New(loadConfig(t, "CB__MINIMUM_CALLS=4 CB__HALF_OPEN_ATTEMPTS=2"))
		require.NoError(t, err)
		slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
		for _, results := range [][]error{{errGeneric, errGeneric, errGeneric, errGeneric}, {nil, errGeneric}, {nil, nil}} {
			for _, result := range results {
				require.Equal(t, result, resilience.Do(t.Context(), p, returnError(result)))
			}
			time.Sleep(time.Minute)
		}
	})
	var lines []string
	for line := range strings.Lines(log.String()) {
		_, attributes, _ := strings.Cut(line, `level=WARN msg="circuit breaker state changed" system=sber `)
		lines = append(lines, strings.TrimSpace(attributes))
	}
	assert.Equal(t, []string{
		"previous_state=closed new_state=open failure_rate=1",
		"previous_state=open new_state=half-open failure_rate=1",
		"previous_state=half-open new_state=open failure_rate=0.5",
		"previous_state=open new_state=half-open failure_rate=0.5",
		"previous_state=half-open new_state=closed failure_rate=0",
	}, lines)
}

func TestSlowStateHookBlocksNoOtherCallerAndKeepsOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			p    *resilience.Policy
			seen []resilience.State
		)
		p = newPolicy(t, opensOnFirstFailure+"CB__HALF_OPEN_ATTEMPTS=1", resilience.WithHooks(resilience.Hooks{
			StateChanged: func(change resilience.StateChange) {
				if change.To == resilience.Open {
					assert.ErrorIs(t, resilience.Do(t.Context(), p, returnError(nil)), resilience.ErrOpen)
					time.Sleep(time.Hour)
				}
				seen = append(seen, change.To)
			},
		}))
		done := make(chan error)
		go func() { done <- resilience.Do(t.Context(), p, returnError(errGeneric)) }()
		time.Sleep(time.Minute)
		assert.NoError(t, resilience.Do(t.Context(), p, returnError(nil)))
		assert.Equal(t, resilience.Closed, p.State())
		assert.Same(t, errGeneric, <-done)
		assert.Equal(t, []resilience.State{resilience.Open, resilience.HalfOpen, resilience.Closed}, seen)
	})
}

func TestFaultyStateHookLosesNoProbe(t *testing.T) {
	for _, exit := range []func(){func() { panic(errGeneric) }, runtime.Goexit} {
		synctest.Test(t, func(t *testing.T) {
			var seen []resilience.State
			p := newPolicy(t, opensOnFirstFailure+"CB__HALF_OPEN_ATTEMPTS=1", resilience.WithHooks(resilience.Hooks{
				StateChanged: func(change resilience.StateChange) {
					if seen = append(seen, change.To); change.To == resilience.HalfOpen {
						exit()
					}
				},
			}))
			enterHalfOpen(t, p)
			assert.Nil(t, runInGoroutine(func() { _ = resilience.Do(t.Context(), p, returnError(nil)) }))
			assert.NoError(t, resilience.Do(t.Context(), p, returnError(nil)))
			assert.Equal(t, []resilience.State{resilience.Open, resilience.HalfOpen, resilience.Closed}, seen)
		})
	}
}
