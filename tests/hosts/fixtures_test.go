package hosts

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDriversAgreeOnFixtures(t *testing.T) {
	settings := filepath.Join(t.TempDir(), "all.yaml")
	writeFile(t, settings, "enable: [all]\n")
	t.Setenv("RESLINT_CONFIG", settings)

	// A copy, because gopls cannot load a module whose directory is called testdata.
	fixtures := filepath.Join(createTempDir(t), "fixtures")
	require.NoError(t, os.CopyFS(fixtures, os.DirFS(filepath.Join(repositoryRoot, "testdata"))))
	require.NoError(t, os.Symlink(filepath.Join(repositoryRoot, "runtime"), filepath.Join(fixtures, "../runtime")))

	legacy := filepath.Join(fixtures, "legacy")
	t.Run("older libraries", func(t *testing.T) { assertDriversAgree(t, legacy, "R-RES-CB-X3") })
	// Only the command would descend into these nested modules.
	require.NoError(t, os.RemoveAll(legacy))
	require.NoError(t, os.RemoveAll(filepath.Join(fixtures, "sdks")))
	t.Run("current libraries", func(t *testing.T) { assertDriversAgree(t, fixtures, "R-RES-ISO-X2") })
}

// assertDriversAgree checks that every driver reports the command's findings, which must include one of rule.
func assertDriversAgree(t *testing.T, fixtures, rule string) {
	expected := commandDriver.lint(t, fixtures)
	require.True(t, slices.ContainsFunc(expected, func(f finding) bool { return f.Rule == rule }), "no finding of %s", rule)

	for _, linter := range drivers[1:] {
		t.Run(linter.name, func(t *testing.T) {
			actual := linter.lint(t, fixtures)
			assert.Empty(t, subtractFindings(expected, actual), "missing findings")
			assert.Empty(t, subtractFindings(actual, expected), "extra findings")
			assert.Equal(t, len(expected), len(actual), "repeated findings")
		})
	}
}

func subtractFindings(all, others []finding) (rest []string) {
	for _, f := range all {
		if !slices.Contains(others, f) {
			rest = append(rest, f.String())
		}
	}
	return rest
}
