package hosts

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// newGolangciWithInlineSettings returns golangci-lint on the sample configuration, with settings in place of the commented ones.
func newGolangciWithInlineSettings(t *testing.T, dir, settings string) driver {
	sample := readFile(t, filepath.Join(repositoryRoot, "plugin/.golangci.yml"))
	require.Contains(t, sample, "# settings:")
	config := filepath.Join(dir, ".golangci.yml")
	writeFile(t, config, strings.Replace(sample, "# settings:", "settings: "+settings, 1))
	linter := golangciDriver
	linter.argv = func(t *testing.T, _ string) []string { return getGolangciArgv(t, config) }
	return linter
}

func TestGolangciInlineSettings(t *testing.T) {
	dir := newService(t)
	writeFile(t, filepath.Join(dir, ".reslint.yaml"), "disable: [R-RES-GO-1]\n")

	linter := newGolangciWithInlineSettings(t, dir, "{disable: [R-RES-CB-X3]}")
	assert.Equal(t, []string{ignoredContext, unprotectedCall}, summarizeFindings(linter.lint(t, dir)), "they replace the file")

	linter = newGolangciWithInlineSettings(t, dir, "{policies: [{func: example.com/service/guard.pool.Run, provides: [breaker, bulkhead, timeout]}]}")
	assert.Equal(t, []string{perCallBreaker, ignoredContext}, summarizeFindings(linter.lint(t, dir)), "dots and capitals in values survive")

	linter = newGolangciWithInlineSettings(t, dir, "{}")
	assert.Equal(t, []string{perCallBreaker, unprotectedCall}, summarizeFindings(linter.lint(t, dir)), "with none, the file counts")

	r := runCommand(t, dir, newGolangciWithInlineSettings(t, dir, "{disabel: [R-RES-CB-X3]}").argv(t, dir)...)
	assert.Equal(t, 3, r.exitCode)
	assert.Regexp(t, "disabel.*disable", r.output)
}

func TestGolangciNolint(t *testing.T) {
	dir := newService(t)
	path := filepath.Join(dir, "quotes/breaker.go")
	writeFile(t, path, strings.Replace(readFile(t, path), "\nfunc ", "\n//nolint:reslint // being replaced\nfunc ", 1))
	assert.Equal(t, []string{ignoredContext, unprotectedCall}, summarizeFindings(golangciDriver.lint(t, dir)))
}

func TestGolangciFix(t *testing.T) {
	dir := newService(t)
	runCommand(t, dir, append(golangciDriver.argv(t, dir), "--fix")...)
	mustRunCommand(t, dir, "go", "build", "./...")
	assert.Equal(t, []string{unprotectedCall}, summarizeFindings(golangciDriver.lint(t, dir)))
}
