package hosts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const unprotectedFile = "package assets\n\nimport \"net/http\"\n\nfunc Head(client *http.Client, url string) { _, _ = client.Head(url) }\n"

// newServiceWithBaseline returns a service whose settings inherit a baseline that accepts all its findings.
func newServiceWithBaseline(t *testing.T) string {
	dir := newService(t)
	writeFile(t, filepath.Join(dir, "assets/assets.go"), unprotectedFile)
	writeFile(t, filepath.Join(dir, ".reslint.yaml"), "extends: platform/shared.yaml\n")
	writeFile(t, filepath.Join(dir, "platform/shared.yaml"), "baseline: accepted.json\n")
	mustRunCommand(t, dir, buildReslint(t), "-write-baseline=accepted.json")
	return dir
}

func TestInheritedBaselineAppliesInEveryDriver(t *testing.T) {
	for _, linter := range drivers {
		t.Run(linter.name, func(t *testing.T) {
			dir := newServiceWithBaseline(t)
			require.NoError(t, os.Rename(filepath.Join(dir, "assets/assets.go"), filepath.Join(dir, "assets/head.go")))
			assert.Empty(t, linter.lint(t, dir))

			writeFile(t, filepath.Join(dir, "assets/exists.go"), "package assets\n\nimport \"net/http\"\n\nfunc Exists(c *http.Client) { Head(c, \"https://a.example\") }\n")
			findings := linter.lint(t, dir)
			require.Len(t, findings, 1)
			assert.Contains(t, findings[0].Message, "worse than in the baseline (now also reached from Exists)")

			mustRunCommand(t, dir, buildReslint(t), "-write-baseline=accepted.json")
			assert.Empty(t, linter.lint(t, dir), "the baseline is in the cache key")

			writeFile(t, filepath.Join(dir, "platform/shared.yaml"), "disable: [R-RES-WHERE-1]\n")
			assert.Equal(t, []string{perCallBreaker, ignoredContext}, summarizeFindings(linter.lint(t, dir)), "the extended file is in the cache key")
		})
	}
}

func TestGoplsAppliesTheBaselineToUnsavedEdits(t *testing.T) {
	dir := newServiceWithBaseline(t)
	path := filepath.Join(dir, "assets/assets.go")
	e := startEditor(t, dir)
	e.openFile(path)
	e.changeFile(path, strings.Replace(unprotectedFile, "func Head", "func Get(client *http.Client) { _, _ = client.Get(\"https://a.example\") }\n\nfunc Head", 1))
	assert.Contains(t, e.waitForDiagnostics(path, 1)[0].Message, "Client.Get")
}

func TestRunThatChecksNothingFailsEveryBuildGate(t *testing.T) {
	for _, linter := range []driver{commandDriver, vetDriver, golangciDriver} {
		t.Run(linter.name, func(t *testing.T) {
			dir := newService(t)
			for _, settings := range []string{"disable: [all]\n", "exclude: ['**']\n"} {
				writeFile(t, filepath.Join(dir, ".reslint.yaml"), settings)
				r := runCommand(t, dir, linter.argv(t, dir)...)
				assert.Contains(t, r.output, "nothing was checked")
				assert.NotZero(t, r.exitCode)
			}
		})
	}
}
