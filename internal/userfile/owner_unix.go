//go:build unix

package userfile

import (
	"io/fs"
	"os"
	"syscall"
)

// preserveOwner gives file the owner of old. Otherwise a run as root, as in a container with a mounted
// checkout, would change the owner.
func preserveOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid)) // fails for non-root users, who usually own the file already
	}
}
