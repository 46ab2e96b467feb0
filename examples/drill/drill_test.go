package main

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/examples/fakeprovider"
)

func TestMain(m *testing.M) {
	if os.Getenv(serviceVariable) != "" {
		main()
		return
	}
	m.Run()
}

func TestServiceThatCannotStartSaysWhy(t *testing.T) {
	t.Setenv("RESILIENCE__PAYMENTS__TYPO", "1")
	_, err := compareServices(t.Context(), scenario{plan: fullPlan, slotCount: 100})
	assert.ErrorContains(t, err, "RESILIENCE__PAYMENTS__TYPO")
}

func TestRecoveryNeedsConsecutiveFastSuccessesAfterTheFaults(t *testing.T) {
	load := traffic{faultsEndAt: 100 * time.Second}
	for second := range 160 {
		load.checkouts = append(load.checkouts, sample{sentAt: time.Duration(second) * time.Second, succeeded: true})
	}
	load.checkouts[103].succeeded = false
	load.checkouts[110].latency = recoveryLatency + 1
	recoveryTime, hasRecovered := findRecovery(load)
	assert.True(t, hasRecovered)
	assert.Equal(t, 11*time.Second, recoveryTime)

	load.checkouts[140].succeeded = false
	_, hasRecovered = findRecovery(load)
	assert.False(t, hasRecovered)
}

func TestP99(t *testing.T) {
	var samples []sample
	for latency := range time.Duration(200) {
		samples = append(samples, sample{latency: 200 - latency})
	}
	assert.EqualValues(t, 198, computeP99(samples))
}

func TestOnlyBeforeChargesTwice(t *testing.T) {
	// No breaker may open before the first retry, even if a loaded machine sends all 80 checkouts at once.
	t.Setenv("RESILIENCE__PAYMENTS__CB__SLIDING_WINDOW_SIZE", "200")
	t.Setenv("RESILIENCE__PAYMENTS__CB__MINIMUM_CALLS", "200")
	plan := []phase{{fakeprovider.DropResponses, 80 * requestInterval}, {fakeprovider.Healthy, requestInterval}}
	results, err := compareServices(t.Context(), scenario{plan: plan, slotCount: 100})
	require.NoError(t, err)
	assert.Positive(t, results.before.doubleCharges)
	for _, protected := range []result{results.failsafe, results.after} {
		assert.Positive(t, protected.deduplicatedCharges)
		assert.Zero(t, protected.doubleCharges)
		assert.Positive(t, protected.peakGoroutines)
	}
	assert.ErrorContains(t, checkResults(results), "did not recover", "the healthy phase is too short")
}

func TestSummaryCountsSuccessesByLatencyAndPhase(t *testing.T) {
	summary := summarizeLoad(traffic{unrelated: make([]sample, 1), checkouts: []sample{
		{mode: fakeprovider.Healthy, succeeded: true, latency: latencyObjective},
		{mode: fakeprovider.Partial, succeeded: true},
		{mode: fakeprovider.Partial},
		{mode: fakeprovider.Slow, succeeded: true, latency: latencyObjective + 1},
	}}, fakeprovider.Stats{}, 0)
	assert.Equal(t, successCount{3, 4}, summary.all)
	assert.Equal(t, successCount{2, 4}, summary.withinObjective)
	assert.Equal(t, successCount{1, 2}, summary.partialPhase)
	assert.Regexp(t, `partial phase +\| +0 of 0 \| +0 of 0 \| +1 of 2 \|`, formatTable(comparison{after: summary}))
}

func TestCheckResults(t *testing.T) {
	passing := comparison{
		failsafe: result{partialPhase: successCount{50, 100}},
		after:    result{partialPhase: successCount{100, 100}, hasRecovered: true, deduplicatedCharges: 1},
	}
	assert.NoError(t, checkResults(passing))
	for expected, modifyResult := range map[string]func(*result){
		"charged 2 orders": func(r *result) { r.doubleCharges = 2 },
		"did not recover":  func(r *result) { r.hasRecovered = false },
		"proves nothing":   func(r *result) { r.deduplicatedCharges = 0 },
		"under 2 times":    func(r *result) { r.partialPhase.succeeded-- },
	} {
		failing := passing
		modifyResult(&failing.after)
		assert.ErrorContains(t, checkResults(failing), expected)
	}
}
