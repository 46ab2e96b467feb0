//go:build unix

package userfile_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/userfile"
)

func TestReplacePreservesOwner(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	owner := os.Geteuid()
	if os.Chown(path, 1234, -1) == nil { // only root can change the owner
		owner = 1234
	}

	require.NoError(t, userfile.Replace(path, []byte("new")))

	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.EqualValues(t, owner, info.Sys().(*syscall.Stat_t).Uid)
}
