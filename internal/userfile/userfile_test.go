package userfile_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/userfile"
)

func TestReplacePreservesModeAndSymlinks(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	require.NoError(t, os.WriteFile(target, []byte("old"), 0o700))
	require.NoError(t, os.Symlink(target, link))

	require.NoError(t, userfile.Replace(link, []byte("new")))

	data, err := userfile.Read(target, 3)
	require.NoError(t, err)
	assert.Equal(t, "new", string(data))
	info, err := os.Stat(target)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), info.Mode())
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 2, "no temporary file is left")
}

func TestReplaceReportsInvalidPath(t *testing.T) {
	dir := t.TempDir()
	assert.ErrorContains(t, userfile.Replace(dir, nil), "not a regular file")
	assert.ErrorIs(t, userfile.Replace(filepath.Join(dir, "no", "file"), nil), os.ErrNotExist)
}
