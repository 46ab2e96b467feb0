package analyzers_test

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// linkedRules are the rules whose findings the "// expect:" comments in testdata/linking list.
var linkedRules = []string{"ASYNC-X1", "HC-X1", "RE-X1", "TO-X1", "WHERE-1", "WHERE-X1"}

// Each outbound call must have a comment with its findings. One with none says "protected" or "exempt".
func TestLinkedBinariesHaveExpectedFindings(t *testing.T) {
	root := getAbsolutePath(t, fixtures)
	actual := map[string][]string{}
	for _, found := range analyzePackages(t, analysisRequest{moduleRoot: root, patterns: []string{"./linking/..."}}) {
		at, name := fmt.Sprintf("%s:%d", found.file, found.line), strings.TrimPrefix(found.category, "R-RES-")
		switch {
		case slices.Contains(linkedRules, name):
			actual[at] = append(actual[at], name)
		case found.category == callCategory && strings.Contains(found.text, "protected=yes"):
			actual[at] = append(actual[at], "protected")
		case found.category == callCategory && !strings.Contains(found.text, "protected=no"):
			actual[at] = append(actual[at], "exempt")
		}
	}
	for at, names := range actual {
		actual[at] = slices.Sorted(slices.Values(names))
	}
	assert.Equal(t, readExpectations(t, os.DirFS(root), "linking/*/*.go"), actual)
}

func readExpectations(t *testing.T, files fs.FS, pattern string) map[string][]string {
	t.Helper()
	names, err := fs.Glob(files, pattern)
	require.NoError(t, err)
	expected := map[string][]string{}
	for _, name := range names {
		content, err := fs.ReadFile(files, name)
		require.NoError(t, err)
		for index, line := range strings.Split(string(content), "\n") {
			if _, words, ok := strings.Cut(line, "// expect:"); ok {
				expected[fmt.Sprintf("%s:%d", name, index+1)] = strings.Fields(words)
			}
		}
	}
	require.NotEmpty(t, expected)
	return expected
}
