package analyzers_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/reslint/reslint/analyzers"
	"github.com/reslint/reslint/analyzers/breakers"
	"github.com/reslint/reslint/analyzers/cfgliterals"
	"github.com/reslint/reslint/analyzers/directives"
	"github.com/reslint/reslint/analyzers/dtoleak"
	"github.com/reslint/reslint/analyzers/requestpath"
	"github.com/reslint/reslint/analyzers/retries"
	"github.com/reslint/reslint/analyzers/singleton"
	"github.com/reslint/reslint/analyzers/stringregistry"
	"github.com/reslint/reslint/analyzers/timeouts"
	"github.com/reslint/reslint/analyzers/whereprot"
	"github.com/reslint/reslint/internal/suite"
)

func TestDefaultAnalyzersRunTogether(t *testing.T) {
	assert.NoError(t, analysis.Validate([]*analysis.Analyzer{
		breakers.Analyzer, cfgliterals.Analyzer, directives.Analyzer, dtoleak.Analyzer, requestpath.Analyzer,
		retries.Analyzer, singleton.Analyzer, stringregistry.Analyzer, timeouts.Analyzer, whereprot.Analyzer,
	}))
}

func TestSuggestedFixes(t *testing.T) {
	root, err := filepath.Abs(fixtures)
	require.NoError(t, err)
	analysistest.RunWithSuggestedFixes(t, root, singleton.Analyzer, "./cb_x3/fixes")
	analysistest.RunWithSuggestedFixes(t, root, timeouts.Analyzer, "./go_1/fixes")
}

func TestNewRejectsInvalidSettings(t *testing.T) {
	_, err := analyzers.New(analyzers.Settings{Disable: []string{"R-RES-WHERE1"}})
	assert.ErrorContains(t, err, "R-RES-WHERE-1")

	_, err = analyzers.New(analyzers.Settings{Systems: []analyzers.System{{Name: "bank", Kind: "inner", Packages: []string{"bank"}}}})
	assert.ErrorContains(t, err, "inner")
}

func TestMostSpecificSelectorTakesPrecedence(t *testing.T) {
	for name, test := range map[string]struct {
		settings analyzers.Settings
		expected []string
	}{
		"one rule out of none": {analyzers.Settings{Disable: []string{"all"}, Enable: []string{"R-RES-GO-1"}}, []string{"R-RES-GO-1"}},
		"an analyzer, strict rules too": {
			analyzers.Settings{Disable: []string{"all", "R-RES-ISO-1"}, Enable: []string{"singleton"}},
			[]string{"R-RES-CB-X3", "R-RES-ISO-X1", "R-RES-ISO-X2"},
		},
		"disable wins a tie": {analyzers.Settings{Disable: []string{"all"}, Enable: []string{"all"}}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			built, err := suite.New(test.settings, suite.Options{})
			require.NoError(t, err)
			var ids []string
			for _, r := range built.Enabled {
				ids = append(ids, r.ID)
			}
			assert.Equal(t, test.expected, ids)
		})
	}
}
