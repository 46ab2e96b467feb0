package taskqueue

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/riverqueue/river/rivertype"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

func TestRetryDelaysGrowWithJitterUpToTheCap(t *testing.T) {
	config := loadConfig(t, "INITIAL_DELAY_MS=1000", "MAX_DELAY_MS=5000")
	for attempt, nominal := range map[int]time.Duration{1: time.Second, 2: 2 * time.Second, 3: 4 * time.Second, 4: 5 * time.Second, 1000: 5 * time.Second} {
		seen := map[time.Duration]bool{}
		for range 100 {
			delay := config.computeRetryDelay(attempt)
			assert.True(t, nominal/2 <= delay && delay <= nominal, "attempt %d waits %s", attempt, delay)
			seen[delay] = true
		}
		assert.Greater(t, len(seen), 1)
	}
}

func TestDelaysOfSnoozedTasks(t *testing.T) {
	config, now := loadConfig(t), time.Now()
	for name, test := range map[string]struct {
		err                error
		rejectedFor        time.Duration
		minDelay, maxDelay time.Duration
	}{
		"first rejection":    {resilience.ErrOpen, 0, 500 * time.Millisecond, time.Second},
		"later rejection":    {resilience.ErrFull, 20 * time.Second, 10 * time.Second, 20 * time.Second},
		"long outage":        {resilience.ErrOpen, 59 * time.Minute, 30 * time.Second, time.Minute},
		"poll":               {NotReady(time.Minute, now.Add(time.Hour)), 0, time.Minute, time.Minute},
		"poll at deadline":   {NotReady(time.Minute, now.Add(time.Second)), 0, time.Second, time.Second},
		"poll without delay": {NotReady(-1, now.Add(time.Hour)), 0, minPollDelay, minPollDelay},
	} {
		var snooze *rivertype.JobSnoozeError
		require.ErrorAs(t, config.decideTransition(test.err, taskMetadata{RejectedSince: now.Add(-test.rejectedFor)}, now).riverErr, &snooze, name)
		assert.True(t, test.minDelay <= snooze.Duration && snooze.Duration <= test.maxDelay, "%s waits %s", name, snooze.Duration)
	}
}

func TestPollingUnderAPolicyKeepsItsBreakerClosed(t *testing.T) {
	policy, config, now := newMailPolicy(t), loadConfig(t), time.Now()
	for range 20 {
		err := resilience.Do(t.Context(), policy, func(context.Context) error { return NotReady(time.Second, now.Add(time.Hour)) })
		require.Equal(t, outcomeNotReady, config.decideTransition(err, taskMetadata{}, now).outcome, err)
	}
}

func TestResponseBodyIsNotStored(t *testing.T) {
	result := loadConfig(t).decideTransition(fmt.Errorf("mail: %w", apiError{402}), taskMetadata{}, time.Now())
	assert.EqualError(t, result.riverErr, "mail: status 402 Payment Required")
}

// apiError prints a response body, as the errors of generated clients do.
type apiError struct{ StatusCode int }

func (apiError) Error() string { return "card 4111 is blocked" }
