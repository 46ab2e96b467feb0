package analyzers_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/reslint/reslint/internal/driver/drivertest"
)

// The map must list exactly the lines of the fixture that end in "// outbound METHOD".
func TestInferredCallsAreListedAtTheirCallSites(t *testing.T) {
	archive, err := os.ReadFile("testdata/inference.txtar")
	require.NoError(t, err)
	type location struct {
		file string
		line int
	}
	expected := map[location]string{}
	for _, file := range txtar.Parse(archive).Files {
		for index, line := range strings.Split(string(file.Data), "\n") {
			if _, method, ok := strings.Cut(line, "// outbound "); ok {
				expected[location{file.Name, index + 1}] = method
			}
		}
	}

	actual, unprotected := map[location]string{}, map[location]string{}
	records := analyzePackages(t, analysisRequest{moduleRoot: drivertest.CreateTree(t, string(archive)), patterns: []string{"./..."}})
	for _, found := range records {
		if found.category == callCategory {
			_, rest, _ := strings.Cut(found.text, " method=")
			actual[location{found.file, found.line}] = strings.Fields(rest)[0]
		}
	}
	assert.Equal(t, expected, actual)
	for _, found := range records {
		if at := (location{found.file, found.line}); found.category == "R-RES-WHERE-1" {
			unprotected[at] = actual[at]
		}
	}
	assert.Equal(t, expected, unprotected, "each call lacks a breaker")
}
