package analyzers_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/reslint/reslint/analyzers"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/suite"
)

const fixtures = "../testdata"

// newSingleRuleAnalyzer runs the whole suite, and keeps in each package the findings of the rule that its directory is named for.
// One load so serves all the rules.
func newSingleRuleAnalyzer(t *testing.T, settings analyzers.Settings) *analysis.Analyzer {
	settings.Enable = append(settings.Enable, "all")
	all, err := analyzers.New(settings)
	require.NoError(t, err)
	return &analysis.Analyzer{
		Name: "fixtures", Doc: "the suite, narrowed to one rule", Requires: all[0].Requires,
		Run: func(pass *analysis.Pass) (any, error) {
			narrowed := *pass
			narrowed.Report = func(finding analysis.Diagnostic) {
				offersFix := func(r *rule.Rule) bool { return r.ID == finding.Category && r.OffersFix }
				if len(finding.SuggestedFixes) > 0 {
					assert.True(t, slices.ContainsFunc(suite.Rules(), offersFix), "%s suggests a fix, so it must set OffersFix", finding.Category)
				}
				if strings.Split(pass.Pkg.Path(), "/")[2] == getRuleDirectory(finding.Category) {
					pass.Report(finding)
				}
			}
			for _, analyzer := range all {
				if _, err := analyzer.Run(&narrowed); err != nil {
					return nil, err
				}
			}
			return nil, nil
		},
	}
}

func listCaseDirectories(t *testing.T, module string) []string {
	var cases []string
	for _, r := range suite.Rules() {
		found, err := filepath.Glob(filepath.Join(module, getRuleDirectory(r.ID), "*"))
		require.NoError(t, err)
		cases = append(cases, slices.DeleteFunc(found, func(entry string) bool { return filepath.Ext(entry) == ".golden" })...)
	}
	return cases
}

func getPackagePattern(t *testing.T, module, dir string) string {
	relative, err := filepath.Rel(module, dir)
	require.NoError(t, err)
	return "./" + filepath.ToSlash(relative) + "/..."
}

func TestFixtures(t *testing.T) {
	for _, module := range []string{fixtures, filepath.Join(fixtures, "legacy")} {
		root, err := filepath.Abs(module)
		require.NoError(t, err)
		var defaultSettingsPatterns []string
		for _, dir := range listCaseDirectories(t, module) {
			file := filepath.Join(dir, "settings.yaml")
			if _, err := os.Stat(file); err != nil {
				defaultSettingsPatterns = append(defaultSettingsPatterns, getPackagePattern(t, module, dir))
				continue
			}
			t.Run(getPackagePattern(t, module, dir), func(t *testing.T) {
				settings, err := config.Load(file, suite.Names())
				require.NoError(t, err)
				analysistest.Run(t, root, newSingleRuleAnalyzer(t, settings), getPackagePattern(t, module, dir))
			})
		}
		t.Run(filepath.Base(module), func(t *testing.T) {
			analysistest.Run(t, root, newSingleRuleAnalyzer(t, analyzers.Settings{}), defaultSettingsPatterns...)
		})
	}
}

func TestEveryRuleHasFixtures(t *testing.T) {
	cases := listCaseDirectories(t, fixtures)
	for _, r := range suite.Rules() {
		covered := slices.ContainsFunc(cases, func(dir string) bool { return filepath.Base(filepath.Dir(dir)) == getRuleDirectory(r.ID) })
		assert.True(t, covered || r.CommandOnly, "%s has no directory in testdata", r.ID)
	}
}
