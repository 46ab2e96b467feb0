package telemetry_test

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/internal/metrics/metricstest"
	"github.com/reslint/reslint/runtime/telemetry"
)

func readFile(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func TestDocsMatchTheCode(t *testing.T) {
	if _, err := os.Stat("../../docs"); errors.Is(err, os.ErrNotExist) {
		t.Skip("the docs are not part of this module's download")
	}
	page := readFile(t, "../../docs/runtime/observability.md")

	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(page, -1)
	require.NotEmpty(t, blocks)
	example := strings.ReplaceAll(readFile(t, "example_test.go"), "\n\t", "\n")
	for _, block := range blocks {
		assert.Contains(t, example, block[1])
	}

	registry := prometheus.NewRegistry()
	newPolicy(t, loadConfig(t), telemetry.WithMetrics(registry))
	for series := range metricstest.GatherPrometheus(t, registry) {
		name, _, _ := strings.Cut(series, "{")
		assert.Contains(t, page, "`"+name+"`")
	}
	for _, alert := range regexp.MustCompile(`- alert: (\w+)`).FindAllStringSubmatch(readFile(t, "alerts.yml"), -1) {
		assert.Contains(t, page, "| `"+alert[1]+"` |")
	}
}
