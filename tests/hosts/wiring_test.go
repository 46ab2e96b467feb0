package hosts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The findings in testdata/wired. Only its main package proves the first two.
const (
	retriedPost     = "retrying/retrying.go R-RES-RE-X1"
	missingDeadline = "bank/bank.go R-RES-TO-X1"
	unprotectedPost = "bank/bank.go R-RES-WHERE-1"
)

// newWiredService copies testdata/wired. editedMain has neither the client's timeout nor the retry.
func newWiredService(t *testing.T) (dir, originalMain, editedMain string) {
	dir = createTempDir(t)
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/wired")))
	originalMain = readFile(t, filepath.Join(dir, "main.go"))
	return dir, originalMain, strings.NewReplacer("Timeout: 5e9", "", "Payments: payments", "Payments: payments.Next").Replace(originalMain)
}

func TestDriversAgreeAfterAnEditToMainAlone(t *testing.T) {
	dir, originalMain, editedMain := newWiredService(t)
	for _, step := range []struct {
		name, main string
		expected   []string
	}{
		{"cold", originalMain, []string{unprotectedPost, retriedPost}},
		{"edited", editedMain, []string{missingDeadline, unprotectedPost}},
		{"reverted", originalMain, []string{unprotectedPost, retriedPost}},
	} {
		writeFile(t, filepath.Join(dir, "main.go"), step.main)
		expected := commandDriver.lint(t, dir)
		require.ElementsMatch(t, step.expected, summarizeFindings(expected), step.name)
		for _, linter := range drivers[1:] {
			t.Run(step.name+"/"+linter.name, func(t *testing.T) { assert.Equal(t, expected, linter.lint(t, dir)) })
		}
	}
}

func TestDriversReplayCgoPackageBehindSymbolicLink(t *testing.T) {
	dir, _, _ := newWiredService(t)
	if strings.TrimSpace(mustRunCommand(t, dir, "go", "env", "CGO_ENABLED")) != "1" {
		t.Skip("cgo is off: install a C compiler")
	}
	adapterPath := filepath.Join(dir, "bank/bank.go")
	writeFile(t, adapterPath, strings.Replace(readFile(t, adapterPath), "import ", "import \"C\"\nimport ", 1)+"\nvar _ C.int\n")
	link := filepath.Join(createTempDir(t), "link")
	require.NoError(t, os.Symlink(dir, link))

	expected := commandDriver.lint(t, link)
	require.Equal(t, []string{unprotectedPost, retriedPost}, summarizeFindings(expected))
	for _, linter := range []driver{vetDriver, golangciDriver} {
		t.Run(linter.name, func(t *testing.T) { assert.Equal(t, expected, linter.lint(t, link)) })
	}
}

func TestGoplsRelinksOnSave(t *testing.T) {
	dir, _, editedMain := newWiredService(t)
	mainPath, adapterPath := filepath.Join(dir, "main.go"), filepath.Join(dir, "bank/bank.go")
	e := startEditor(t, dir)
	e.openFile(mainPath)
	e.openFile(adapterPath)
	e.waitForMessages(adapterPath, `^outbound call .* has no breaker or bulkhead when reached from`)

	e.changeFile(mainPath, editedMain)
	e.saveFile(mainPath, editedMain)
	e.waitForMessages(adapterPath, `has no deadline`)

	editedAdapter := readFile(t, adapterPath) + "\n// An edit.\n"
	e.changeFile(adapterPath, editedAdapter)
	e.waitForMessages(adapterPath, `^outbound call .* has no breaker or bulkhead in this package.*$`)
	e.saveFile(adapterPath, editedAdapter)
	e.waitForMessages(adapterPath, `has no deadline`)
}
