package hosts

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The findings in testdata/service. quotes/ignored.go has the first again, under an ignore.
const (
	perCallBreaker  = "quotes/breaker.go R-RES-CB-X3"
	ignoredContext  = "rates/rates.go R-RES-GO-1"
	unprotectedCall = "stock/stock.go R-RES-WHERE-1"
)

// declareGuard changes a fact of the package guard, and through it a finding in the package stock.
const declareGuard = `
policies:
  - {func: example.com/service/guard.pool.Run, provides: [breaker, bulkhead, timeout]}
`

func TestEditedSettingsChangeTheNextRun(t *testing.T) {
	for _, linter := range drivers {
		t.Run(linter.name, func(t *testing.T) {
			dir := newService(t)
			settings := filepath.Join(dir, ".reslint.yaml")
			all := []string{perCallBreaker, ignoredContext, unprotectedCall}
			assert.Equal(t, all, summarizeFindings(linter.lint(t, dir)))
			assert.Equal(t, all, summarizeFindings(linter.lint(t, dir)), "from the cache")

			writeFile(t, settings, "disable: [R-RES-CB-X3]\n")
			assert.Equal(t, []string{ignoredContext, unprotectedCall}, summarizeFindings(linter.lint(t, dir)))

			writeFile(t, settings, declareGuard)
			assert.Equal(t, []string{perCallBreaker, ignoredContext}, summarizeFindings(linter.lint(t, dir)))

			writeFile(t, filepath.Join(dir, "clean/clean.go"), "package clean\n")
			writeFile(t, settings, "exclude: [guard, quotes, rates, stock]\n")
			assert.Empty(t, linter.lint(t, dir))

			require.NoError(t, os.Remove(settings))
			assert.Equal(t, all, summarizeFindings(linter.lint(t, dir)))
		})
	}
}

func TestInvalidSettingsAreReportedOnEveryRun(t *testing.T) {
	for _, linter := range drivers {
		t.Run(linter.name, func(t *testing.T) {
			dir := newService(t)
			require.NotEmpty(t, linter.lint(t, dir), "fills the cache")

			for _, invalid := range []struct{ file, text, expected string }{
				{".reslint.yaml", "\ndisabel: [R-RES-CB-X3]\n", `\.reslint\.yaml:2.*disabel.*disable`},
				{".reslint.yaml", "disable: [R-RES-CB-X33]\n", `R-RES-CB-X33.*R-RES-CB-X3`},
				{".reslint.yml", "disable: [R-RES-CB-X3]\n", `\.reslint\.yml.*rename`},
			} {
				writeFile(t, filepath.Join(dir, invalid.file), invalid.text)
				for range 2 {
					r := runCommand(t, dir, linter.argv(t, dir)...)
					assert.Regexp(t, invalid.expected, r.output)
					assert.GreaterOrEqual(t, r.exitCode, linter.findingsExitCode)
				}
				require.NoError(t, os.Remove(filepath.Join(dir, invalid.file)))
			}
		})
	}
}

func TestEachWorkspaceMemberHasItsOwnSettings(t *testing.T) {
	dir := createTempDir(t)
	ruleDisabled := copyService(t, filepath.Join(dir, "quiet"))
	require.NoError(t, os.Mkdir(filepath.Join(dir, "other"), 0o777))
	writeFile(t, filepath.Join(dir, "other/go.mod"), "module example.com/other\n")
	writeFile(t, filepath.Join(dir, "other/other.go"), "package other\n")
	writeFile(t, filepath.Join(ruleDisabled, ".reslint.yaml"), "disable: [R-RES-CB-X3, R-RES-GO-1]\n")
	mustRunCommand(t, dir, "go", "work", "init", "quiet", "other")

	for _, linter := range []driver{commandDriver, vetDriver, golangciDriver} {
		t.Run(linter.name, func(t *testing.T) {
			argv := append(slices.DeleteFunc(linter.argv(t, dir), func(arg string) bool { return arg == "./..." }), "./quiet/...", "./other/...")
			linter.argv = func(*testing.T, string) []string { return argv }
			assert.Equal(t, []string{"quiet/" + unprotectedCall}, summarizeFindings(linter.lint(t, dir)))
		})
	}
}
