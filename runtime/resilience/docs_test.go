package resilience_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/runtime/resilience"
)

// readFiles returns the content of all files that match patterns.
func readFiles(t *testing.T, patterns ...string) string {
	var content strings.Builder
	for _, pattern := range patterns {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			content.Write(data)
		}
	}
	return content.String()
}

func listCodeBlocks(t *testing.T, language string) []string {
	manual := readFiles(t, "../../docs/runtime.md", "../../docs/runtime/*.md")
	if manual == "" {
		t.Skip("the docs are not part of this module's download")
	}
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(manual, -1) {
		blocks = append(blocks, match[1])
	}
	require.NotEmpty(t, blocks)
	return blocks
}

func collapseSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestCodeInTheManualIsFromTheTests(t *testing.T) {
	tests := collapseSpaces(readFiles(t, "../*/*_test.go"))
	for _, block := range listCodeBlocks(t, "go") {
		assert.True(t, strings.Contains(tests, collapseSpaces(block)), "not in a test file:\n%s", block)
	}
}

func TestSettingsFilesInTheManualAreEquivalent(t *testing.T) {
	fromDotenv, err := loadFile(t, "resilience.env", listCodeBlocks(t, "dotenv")[0])
	require.NoError(t, err)
	assert.Equal(t, resilience.ModeObserve, fromDotenv.Sber.Breaker.Mode)
	for _, block := range listCodeBlocks(t, "yaml") {
		if strings.HasPrefix(block, "resilience:") {
			fromYAML, err := loadFile(t, "resilience.yaml", block)
			require.NoError(t, err)
			assert.Equal(t, fromDotenv, fromYAML)
		}
	}
}
