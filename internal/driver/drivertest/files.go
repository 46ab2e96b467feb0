// Package drivertest provides test modules and analyzers for the driver, the command and the vet tool.
package drivertest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// GoMod is a txtar section with the go.mod of the module example.com/m.
const GoMod = "-- go.mod --\nmodule example.com/m\n\ngo 1.27\n"

// RequireVendored returns the text that, after GoMod, requires a vendored module with the given packages.
// Unlike a module that is replaced by a directory, it is a dependency. Its files go in vendor/modulePath.
func RequireVendored(modulePath string, importPaths ...string) string {
	return fmt.Sprintf("\nrequire %s v1.0.0\n-- vendor/modules.txt --\n# %[1]s v1.0.0\n## explicit; go 1.27\n%s\n", modulePath, strings.Join(importPaths, "\n"))
}

// CreateTree writes a txtar archive to a new directory, whose path contains a space, and returns that path.
func CreateTree(t *testing.T, archive string) string {
	t.Helper()
	temp, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	dir := filepath.Join(temp, "my project")
	WriteFiles(t, dir, archive)
	return dir
}

// WriteFiles adds the files of a txtar archive to dir, then sets every modification time in dir to one past
// value. No test may depend on modification times, and a listing of recently modified files is not cached.
func WriteFiles(t *testing.T, dir, archive string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(dir, 0o777))
	for _, file := range txtar.Parse([]byte(archive)).Files {
		path := filepath.Join(dir, file.Name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, file.Data, 0o666))
	}
	old := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	require.NoError(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Chtimes(path, old, old)
	}))
}

// ReadFile returns the content of a file below dir.
func ReadFile(t *testing.T, dir, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(content)
}
