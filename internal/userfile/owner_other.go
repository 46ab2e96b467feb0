//go:build !unix

package userfile

import (
	"io/fs"
	"os"
)

// preserveOwner is a no-op on systems where a new file inherits its permissions from its directory.
func preserveOwner(*os.File, fs.FileInfo) {}
