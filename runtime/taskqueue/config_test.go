package taskqueue

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

func TestBothLoadersReadOneEnvironment(t *testing.T) {
	t.Setenv("RESILIENCE__TASKS__MAX_ATTEMPTS", "7")
	t.Setenv("RESILIENCE__MAIL__RETRY__MAX_ATTEMPTS", "2")
	config, err := Load()
	require.NoError(t, err)
	systems, err := resilience.Load[struct{ Mail resilience.Config }]()
	require.NoError(t, err)

	expected := defaults
	expected.MaxAttempts = 7
	assert.Equal(t, expected, config.values)
	assert.Equal(t, 2, systems.Mail.Retry.MaxAttempts)
}

func TestLoadListsEveryProblemByName(t *testing.T) {
	bad := parseSettings("MAX_ATTEMPTS=0", "INITIAL_DELAY_MS=1s", "MAX_DELAY_MS=3600001", "POSTPONE_LIMIT_MS=-1", "TIMEOUT_MS=49", "DRAIN_MS=", "WORKERS=10001", "WORKER=1")
	_, err := Load(resilience.FromMap(bad))
	require.Error(t, err)
	for name := range bad {
		assert.ErrorContains(t, err, name+": ")
	}
	assert.Equal(t, len(bad), strings.Count(err.Error(), "\n"))

	_, err = Load(resilience.FromMap(parseSettings("INITIAL_DELAY_MS=2000", "MAX_DELAY_MS=1000")))
	assert.ErrorContains(t, err, "RESILIENCE__TASKS__MAX_DELAY_MS: is 1000, must be at least INITIAL_DELAY_MS (2000)")
}

func TestLoadAcceptsShortTimeoutsAndDelays(t *testing.T) {
	config := loadConfig(t, "TIMEOUT_MS=50", "INITIAL_DELAY_MS=10", "MAX_DELAY_MS=10")
	assert.Equal(t, 50*time.Millisecond, config.values.Timeout)
	assert.Equal(t, 10*time.Millisecond, config.values.InitialDelay)
}
