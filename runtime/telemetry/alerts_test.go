package telemetry_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/internal/metrics/metricstest"
	"github.com/reslint/reslint/runtime/telemetry"
)

func TestAlertRules(t *testing.T) {
	const installHint = "this test needs promtool: apt-get install prometheus, or brew install prometheus"
	promtool, err := exec.LookPath("promtool")
	if err != nil && os.Getenv("RESLINT_NO_SKIP") != "1" {
		t.Skip(installHint)
	}
	require.NoError(t, err, installHint)
	for _, args := range [][]string{{"check", "rules", "alerts.yml"}, {"test", "rules", "testdata/alerts_test.yml"}} {
		output, err := exec.CommandContext(t.Context(), promtool, args...).CombinedOutput()
		assert.NoError(t, err, "%s", output)
	}
}

// The pattern excludes resilience_task_*, which the task queue's tests check.
func TestAlertRulesSelectExportedSeries(t *testing.T) {
	registry := prometheus.NewRegistry()
	newPolicy(t, loadConfig(t), telemetry.WithMetrics(registry))
	metricstest.AssertSelectorsMatch(t, registry, readFile(t, "alerts.yml"), `resilience_[^t]\w+`)
}
