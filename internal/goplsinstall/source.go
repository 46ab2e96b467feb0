package goplsinstall

import (
	_ "embed"
	"os"
	"path/filepath"

	"golang.org/x/tools/txtar"

	"github.com/reslint/reslint"
)

// goplsArchive is a generated copy of plugin/gopls, with a go.mod for the root. go:embed cannot reach a nested
// module, and the go command omits one when it downloads reslint.
//
//go:embed gopls.txtar
var goplsArchive []byte

// extractSource writes the files that the build needs to dir, and returns the directory of the main module.
func extractSource(dir string) (moduleDir string, err error) {
	archive, err := txtar.FS(txtar.Parse(goplsArchive))
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(dir, archive); err != nil {
		return "", err
	}
	return filepath.Join(dir, "plugin", "gopls"), os.CopyFS(dir, reslint.Source)
}
