package resilience

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"
	"time"

	"github.com/reslint/reslint/runtime/internal/attempt"
	"github.com/reslint/reslint/runtime/internal/settings"
	"github.com/reslint/reslint/runtime/internal/timeout"
)

// Config holds the settings of one system. Only [Load] makes a usable one.
type Config struct {
	Breaker  BreakerConfig  `envPrefix:"CB__"`
	Retry    RetryConfig    `envPrefix:"RETRY__"`
	Bulkhead BulkheadConfig `envPrefix:"BULKHEAD__"`
	Timeout  TimeoutConfig  `envPrefix:"TIMEOUT__"`

	system          string
	isInternal      bool
	isOpenPeriodSet bool
	origin          *configOrigin // nil unless a watched file is among the sources
}

// BreakerConfig says when the circuit breaker opens and closes.
type BreakerConfig struct {
	// SlidingWindowSize is how many of the latest attempts the failure rate covers.
	SlidingWindowSize int `env:"SLIDING_WINDOW_SIZE"`
	// MinimumCalls is how many attempts must be counted before it can open.
	MinimumCalls int `env:"MINIMUM_CALLS"`
	// FailureRateThreshold is the share of failures at or above which it opens,
	// once the excess is more than sampling noise or the window holds only failures.
	FailureRateThreshold float64 `env:"FAILURE_RATE_THRESHOLD"`
	// SlowCall, unless zero, makes a slower success count as a failure.
	SlowCall time.Duration `env:"SLOW_CALL_MS"`
	// HalfOpenAfter is how long it stays open. While it is left at its default,
	// the period starts at 5 s and doubles up to it after each failed probe.
	HalfOpenAfter time.Duration `env:"HALF_OPEN_AFTER_MS"`
	// HalfOpenAttempts is how many probes are let through. All must pass.
	HalfOpenAttempts int `env:"HALF_OPEN_ATTEMPTS"`
	// Mode lets an operator force the state, or only observe it.
	Mode BreakerMode `env:"MODE"`
}

// RetryConfig applies to [CallIdempotent], [DoIdempotent] and the idempotent requests of [WithPolicy].
type RetryConfig struct {
	// MaxAttempts includes the first attempt.
	MaxAttempts int `env:"MAX_ATTEMPTS"`
	// InitialDelay doubles after each retry, with jitter, up to 5 s.
	InitialDelay time.Duration `env:"INITIAL_DELAY_MS"`
	// BudgetPercent, unless zero, limits retries to this share of the calls of the last 10 s.
	BudgetPercent int `env:"BUDGET_PERCENT"`
}

// BulkheadConfig limits the attempts that run at once.
type BulkheadConfig struct {
	// MaxConcurrent is zero for an internal system that has no bulkhead.
	MaxConcurrent int `env:"MAX_CONCURRENT"`
	// QueueLimit is how many callers may wait, each up to the connect timeout.
	QueueLimit int `env:"QUEUE_LIMIT"`
}

// TimeoutConfig holds the three timeouts, where Connect < Read < Total.
type TimeoutConfig struct {
	// Connect limits the dial, the TLS handshake and a wait in the bulkhead, each.
	Connect time.Duration `env:"CONNECT_TIMEOUT_MS"`
	// Read limits the wait for a response's headers and each gap in its body.
	Read time.Duration `env:"READ_TIMEOUT_MS"`
	// Total limits one attempt, with the reading of its response.
	Total time.Duration `env:"TOTAL_TIMEOUT_MS"`
}

// System returns the system's name: order_service for a field OrderService.
func (c Config) System() string { return c.system }

// hasFixedOpenPeriod reports whether a variable or an assignment has set the open period.
func (c *Config) hasFixedOpenPeriod() bool {
	return c.isOpenPeriodSet || c.Breaker.HalfOpenAfter != defaults.Breaker.HalfOpenAfter
}

func (c Config) hasSameSettings(other Config) bool {
	c.origin = other.origin
	return c == other
}

func (c *Config) buildLimits(revision uint64) *attempt.Limits {
	return &attempt.Limits{
		System:        c.system,
		Connect:       c.Timeout.Connect,
		Read:          &timeout.Error{System: c.system, Name: "read", Limit: c.Timeout.Read},
		Total:         &timeout.Error{System: c.system, Name: "total", Limit: c.Timeout.Total},
		MaxConcurrent: c.Bulkhead.MaxConcurrent,
		Revision:      revision,
	}
}

// describeChanges lists the keys whose values differ, for the log.
func describeChanges(previous, next Config) string {
	var changes []string
	previousFields := maps.Collect(settings.ListFields(&previous))
	for key, field := range settings.ListFields(&next) {
		if previousField := previousFields[key]; !field.Equal(previousField) {
			changes = append(changes, fmt.Sprintf("%s: %s -> %s", key, settings.Format(previousField.Interface()), settings.Format(field.Interface())))
		}
	}
	return strings.Join(changes, ", ")
}

var defaults = Config{
	Breaker: BreakerConfig{
		SlidingWindowSize:    50,
		MinimumCalls:         10,
		FailureRateThreshold: 0.5,
		HalfOpenAfter:        30 * time.Second,
		HalfOpenAttempts:     3,
	},
	Retry:    RetryConfig{MaxAttempts: 3, InitialDelay: 500 * time.Millisecond},
	Bulkhead: BulkheadConfig{MaxConcurrent: 10, QueueLimit: 200},
	Timeout:  TimeoutConfig{Connect: time.Second, Read: 5 * time.Second, Total: 8 * time.Second},
}

const (
	keyWindow        = "CB__SLIDING_WINDOW_SIZE"
	keyMinimumCalls  = "CB__MINIMUM_CALLS"
	keySlowCall      = "CB__SLOW_CALL_MS"
	keyOpenPeriod    = "CB__HALF_OPEN_AFTER_MS"
	keyMaxConcurrent = "BULKHEAD__MAX_CONCURRENT"
	keyQueueLimit    = "BULKHEAD__QUEUE_LIMIT"
	keyConnect       = "TIMEOUT__CONNECT_TIMEOUT_MS"
	keyRead          = "TIMEOUT__READ_TIMEOUT_MS"
	keyTotal         = "TIMEOUT__TOTAL_TIMEOUT_MS"

	minTimeout = 50 * time.Millisecond
	// shrinkStep is how far below the next timeout an inherited one is put.
	shrinkStep = time.Millisecond
)

// A violation is a problem with the setting key, perhaps together with another.
type violation struct{ key, other, problem string }

// checkRanges checks each setting alone. Those in range have an empty problem.
func (c Config) checkRanges(minConnectAndRead time.Duration) []violation {
	minConcurrent := 1
	if c.isInternal {
		minConcurrent = 0
	}
	return []violation{
		{key: keyWindow, problem: settings.Between(c.Breaker.SlidingWindowSize, 10, 200)},
		{key: keyMinimumCalls, problem: settings.Between(c.Breaker.MinimumCalls, 1, 200)},
		{key: "CB__FAILURE_RATE_THRESHOLD", problem: settings.Between(c.Breaker.FailureRateThreshold, 0.1, 1)},
		{key: keySlowCall, problem: settings.Between(c.Breaker.SlowCall, 0, time.Hour)},
		{key: "CB__MODE", problem: settings.Between(int(c.Breaker.Mode), int(ModeAuto), int(ModeObserve))},
		{key: keyOpenPeriod, problem: settings.Between(c.Breaker.HalfOpenAfter, 5*time.Second, time.Hour)},
		{key: "CB__HALF_OPEN_ATTEMPTS", problem: settings.Between(c.Breaker.HalfOpenAttempts, 1, math.MaxInt32)},
		{key: "RETRY__MAX_ATTEMPTS", problem: settings.Between(c.Retry.MaxAttempts, 1, 5)},
		{key: "RETRY__INITIAL_DELAY_MS", problem: settings.Between(c.Retry.InitialDelay, 10*time.Millisecond, time.Hour)},
		{key: "RETRY__BUDGET_PERCENT", problem: settings.Between(c.Retry.BudgetPercent, 0, 100)},
		{key: keyMaxConcurrent, problem: settings.Between(c.Bulkhead.MaxConcurrent, minConcurrent, math.MaxInt32)},
		{key: keyQueueLimit, problem: settings.Between(c.Bulkhead.QueueLimit, 0, math.MaxInt32)},
		{key: keyConnect, problem: settings.Between(c.Timeout.Connect, minConnectAndRead, time.Hour)},
		{key: keyRead, problem: settings.Between(c.Timeout.Read, minConnectAndRead, time.Hour)},
		{key: keyTotal, problem: settings.Between(c.Timeout.Total, minTimeout, time.Hour)},
	}
}

// findConflicts returns the pairs of settings that are in the wrong order.
func (c Config) findConflicts() []violation {
	var found []violation
	require := func(isTrue bool, key string, value any, relation, other string, limit any) {
		if !isTrue {
			found = append(found, violation{key, other, fmt.Sprintf("%s (%s) must be %s %s (%s)",
				key, settings.Format(value), relation, other, settings.Format(limit))})
		}
	}
	b, t := c.Breaker, c.Timeout
	require(b.MinimumCalls <= b.SlidingWindowSize, keyMinimumCalls, b.MinimumCalls, "at most", keyWindow, b.SlidingWindowSize)
	require(b.SlowCall < t.Total, keySlowCall, b.SlowCall, "below", keyTotal, t.Total)
	require(t.Connect < t.Total, keyConnect, t.Connect, "below", keyTotal, t.Total)
	require(t.Connect < t.Read, keyConnect, t.Connect, "below", keyRead, t.Read)
	require(t.Read < t.Total, keyRead, t.Read, "below", keyTotal, t.Total)
	return found
}

// validate checks a Config again where it is used, as its fields can be assigned.
func (c Config) validate() error {
	if c.system == "" {
		return errors.New("resilience: the Config was not loaded; take it from resilience.Load")
	}
	var problems []error
	for _, v := range append(c.checkRanges(minTimeout-2*shrinkStep), c.findConflicts()...) {
		if v.problem != "" {
			problems = append(problems, fmt.Errorf("resilience: Config of %s: %s: %s", c.system, v.key, v.problem))
		}
	}
	return errors.Join(problems...)
}
