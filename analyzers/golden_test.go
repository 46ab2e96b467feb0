package analyzers_test

import (
	"flag"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var updateGolden = flag.Bool("update", false, "rewrite the findings.golden files")

// TestGolden compares every finding of every rule, and every call of the map, with each rule directory's findings.golden.
func TestGolden(t *testing.T) {
	for _, module := range listFixtureModules(t) {
		recordsByCase := module.getRecords(t)
		linesByDirectory := map[string][]string{}
		for _, name := range module.cases {
			lines := linesByDirectory[path.Dir(name)]
			for _, r := range recordsByCase[name] {
				lines = append(lines, r.String()+"\n")
			}
			linesByDirectory[path.Dir(name)] = lines
		}
		for directory, lines := range linesByDirectory {
			t.Run(path.Join(filepath.Base(module.root), directory), func(t *testing.T) {
				assertGoldenFile(t, filepath.Join(module.root, directory, "findings.golden"), lines)
			})
		}
	}
}

func assertGoldenFile(t *testing.T, file string, actual []string) {
	t.Helper()
	if *updateGolden {
		require.NoError(t, os.WriteFile(file, []byte(strings.Join(actual, "")), 0o644))
		return
	}
	content, err := os.ReadFile(file)
	require.NoError(t, err, "run go test ./analyzers -run TestGolden -update")
	if difference := diffLines(slices.Collect(strings.Lines(string(content))), actual); difference != "" {
		t.Errorf("the results differ from %s (- expected, + actual); if that is intended, run with -update:\n%s", file, difference)
	}
}

// diffLines lists the lines that occur more often in one argument than in the other.
func diffLines(expected, actual []string) string {
	surplus := map[string]int{}
	for _, line := range expected {
		surplus[line]--
	}
	for _, line := range actual {
		surplus[line]++
	}
	var difference strings.Builder
	for _, line := range slices.Sorted(maps.Keys(surplus)) {
		difference.WriteString(strings.Repeat("- "+line, max(0, -surplus[line])))
		difference.WriteString(strings.Repeat("+ "+line, max(0, surplus[line])))
	}
	return difference.String()
}

func TestExampleAfterHasNoFindings(t *testing.T) {
	records := analyzePackages(t, analysisRequest{moduleRoot: getAbsolutePath(t, "../examples"), patterns: []string{"./after/..."}})
	require.NotEmpty(t, records, "the map must list the example's outbound calls")
	for _, r := range records {
		if assert.Equal(t, callCategory, r.category, r.String()) {
			assert.Contains(t, r.text, "protected=yes", r.String())
		}
	}
}
