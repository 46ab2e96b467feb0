package taskqueue

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/internal/metrics"
)

func readDocsPage(t *testing.T) string {
	page, err := os.ReadFile("../../docs/taskqueue.md")
	if errors.Is(err, os.ErrNotExist) {
		t.Skip("the docs are not part of this module's download")
	}
	require.NoError(t, err)
	return string(page)
}

// readDocumentedBlocks returns the code blocks of one language in the package's page.
func readDocumentedBlocks(t *testing.T, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(readDocsPage(t), -1) {
		blocks = append(blocks, match[1])
	}
	require.NotEmpty(t, blocks)
	return blocks
}

func TestDocumentedCodeIsTheCompiledExample(t *testing.T) {
	example, err := os.ReadFile("example_test.go")
	require.NoError(t, err)
	for _, block := range readDocumentedBlocks(t, "go") {
		assert.Contains(t, string(example), block)
	}
}

func TestDocumentedQueryShowsAWaitingTask(t *testing.T) {
	t.Parallel()
	query := readDocumentedBlocks(t, "sql")[0]
	f := newFixture(t, "INITIAL_DELAY_MS=3600000")
	f.enqueueOrder("k", order{})
	f.runHandler(func(context.Context, Task[order]) error { return errors.New("down") })
	f.waitForRowCount(1, `state = 'retryable'`)

	rows, err := f.pool.Query(t.Context(), query)
	require.NoError(t, err)
	row, err := pgx.CollectExactlyOneRow(rows, pgx.RowToMap)
	require.NoError(t, err)
	assert.Subset(t, row, map[string]any{"key": "k", "status": "retryable", "attempt": int16(1), "last_error": "down"})
	assert.NotNil(t, row["next_attempt"])
}

func TestDocsListEveryMetricAndLabelValue(t *testing.T) {
	page := readDocsPage(t)
	for _, definition := range []*metrics.Definition{runsMetric, failuresMetric, depthMetric, oldestAgeMetric, upMetric} {
		assert.Contains(t, page, "| `"+definition.PrometheusName()+"` | `"+strings.TrimPrefix(definition.Name, "resilience.task.")+"` |")
	}
	for value := range strings.FieldsSeq(strings.NewReplacer("[", "", "]", "").Replace(fmt.Sprintln(outcomes, reasons, taskStates))) {
		assert.Contains(t, page, "`"+value+"`")
	}
}
