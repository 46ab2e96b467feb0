package hosts

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGoplsFollowsUnsavedEdits(t *testing.T) {
	dir := newService(t)
	path := filepath.Join(dir, "rates/rates.go")
	saved := readFile(t, path)
	e := startEditor(t, dir)

	e.openFile(path)
	d := e.waitForDiagnostics(path, 1)[0]
	assert.Equal(t, "reslint", d.Source)
	assert.Equal(t, "R-RES-GO-1", d.Code)
	assert.Equal(t, "https://github.com/reslint/reslint/blob/main/docs/rules/r-res-go-1.md", d.CodeDescription.Href)

	e.changeFile(path, strings.Replace(saved, "WithContext(parent", "WithContext(ctx", 1))
	e.waitForDiagnostics(path, 0)
	assert.Equal(t, saved, readFile(t, path))

	e.changeFile(path, saved)
	assert.Equal(t, d, e.waitForDiagnostics(path, 1)[0])
}

func TestGoplsQuickFixes(t *testing.T) {
	dir := newService(t)
	e := startEditor(t, dir)
	for file, rule := range map[string]string{"quotes/breaker.go": "R-RES-CB-X3", "rates/rates.go": "R-RES-GO-1"} {
		path := filepath.Join(dir, file)
		e.openFile(path)
		d := e.waitForDiagnostics(path, 1)[0]
		require.Equal(t, rule, d.Code)

		e.changeFile(path, e.applyQuickFix(path, d))
		e.waitForDiagnostics(path, 0) // so the fixed file compiles, too
	}
}

func TestGoplsGivesEachModuleItsOwnSettings(t *testing.T) {
	repository := createTempDir(t)
	plain := copyService(t, filepath.Join(repository, "plain"))
	ruleDisabled := copyService(t, filepath.Join(repository, "services/quiet"))
	broken := copyService(t, filepath.Join(repository, "broken"))
	hidden := copyService(t, filepath.Join(repository, ".hidden/service"))
	secondDirectory := newService(t)
	for _, dir := range []string{ruleDisabled, secondDirectory, hidden} {
		writeFile(t, filepath.Join(dir, ".reslint.yaml"), "disable: [R-RES-CB-X3]\n")
	}
	writeFile(t, filepath.Join(broken, ".reslint.yaml"), "gateway: perhaps\n")

	e := startEditor(t, repository, secondDirectory)
	for dir, expected := range map[string]string{
		plain:           `\(R-RES-CB-X3\)$`,
		ruleDisabled:    `^$`,
		secondDirectory: `^$`,
		broken:          `could not check.*\.reslint\.yaml:1`,
	} {
		path := filepath.Join(dir, "quotes/breaker.go")
		e.openFile(path)
		var messages []string
		for _, d := range e.pullDiagnostics(path) {
			messages = append(messages, d.Message)
		}
		assert.Regexp(t, expected, strings.Join(messages, "\n"), dir)
	}

	// The search at start-up skips this module, so its settings are loaded when it is opened.
	path := filepath.Join(hidden, "stock/stock.go")
	e.openFile(path)
	e.waitForMessages(path, `^outbound call .*\(R-RES-WHERE-1\)$`)
	path = filepath.Join(hidden, "quotes/breaker.go")
	e.openFile(path)
	assert.Empty(t, e.pullDiagnostics(path))
}

func TestGoplsLoadsWorkspaceSettingsWithServerFlags(t *testing.T) {
	dir := newService(t)
	writeFile(t, filepath.Join(dir, ".reslint.yaml"), "disable: [R-RES-CB-X3]\n")
	path := filepath.Join(dir, "quotes/breaker.go")
	for name, args := range map[string][]string{
		"flag with =value":         {"-mode=stdio"},
		"flag with separate value": {"-logfile", filepath.Join(t.TempDir(), "log")},
		"boolean flag, then serve": {"-v", "serve"},
	} {
		t.Run(name, func(t *testing.T) {
			e := startEditorWithArgs(t, args, dir)
			e.openFile(path)
			assert.Empty(t, e.pullDiagnostics(path))
		})
	}
}

func TestGoplsKeepsItsOwnVersionAndChecks(t *testing.T) {
	dir := newService(t)
	upstreamVersion := mustRunCommand(t, filepath.Join(repositoryRoot, "plugin/gopls"), "go", "list", "-m", "-f", "{{.Version}}", "golang.org/x/tools/gopls")
	assert.Contains(t, mustRunCommand(t, dir, buildGopls(t), "version"), upstreamVersion)

	writeFile(t, filepath.Join(dir, "print.go"), "package service\n\nimport \"fmt\"\n\nvar S = fmt.Sprintf(\"%d\", \"text\")\n")
	assert.Contains(t, mustRunCommand(t, dir, buildGopls(t), "check", "print.go"), "wrong type string")
}
