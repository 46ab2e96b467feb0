package cache

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newKey(i int) Key { return Sum([]byte(strconv.Itoa(i))) }

func TestCorruptEntryIsCacheMiss(t *testing.T) {
	c := Open(t.TempDir(), DefaultLimit)
	c.Put(newKey(0), "value")
	var actual string
	require.True(t, c.Get(newKey(0), &actual))
	assert.Equal(t, "value", actual)

	original, err := os.ReadFile(c.getEntryPath(newKey(0)))
	require.NoError(t, err)
	for i := range original {
		flipped := append([]byte{}, original...)
		flipped[i] ^= 1
		for _, corrupted := range [][]byte{original[:i], flipped} {
			require.NoError(t, os.WriteFile(c.getEntryPath(newKey(0)), corrupted, 0o666))
			assert.False(t, c.Get(newKey(0), &actual))
		}
	}
	require.NoError(t, os.WriteFile(c.getEntryPath(newKey(1)), original, 0o666))
	assert.False(t, c.Get(newKey(1), &actual), "an entry stored under another key")
}

func TestUnwritableCacheAlwaysMisses(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o666))
	for _, c := range []*Cache{nil, Open(file, 1)} {
		c.Put(newKey(0), "value")
		c.Trim()
		assert.False(t, c.Get(newKey(0), new(string)))
	}
}

func TestTrimRemovesTheLeastRecentlyUsedAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	c := Open(dir, 8*roundUpToBlockSize(1))
	for i := range 12 {
		c.Put(newKey(i), i)
	}
	userFile, partialFile := filepath.Join(dir, "notes.txt"), filepath.Join(c.dir, "partial-1")
	byAge := []string{userFile, partialFile}
	for _, path := range byAge {
		require.NoError(t, os.WriteFile(path, []byte("x"), 0o666))
	}
	for i := range 12 {
		byAge = append(byAge, c.getEntryPath(newKey(i)))
	}
	for i, path := range byAge {
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().AddDate(0, 0, i-100)))
	}
	require.True(t, c.Get(newKey(0), new(int)))

	c.Trim()

	var kept []int
	for i := range 12 {
		if c.Get(newKey(i), new(int)) {
			kept = append(kept, i)
		}
	}
	assert.Equal(t, []int{0, 7, 8, 9, 10, 11}, kept)
	assert.FileExists(t, userFile)
	assert.NoFileExists(t, partialFile, "a partial entry of a killed run")
}

func TestDigestEncodesStringBoundaries(t *testing.T) {
	assert.NotEqual(t, new(Digest).AddStrings("ab", "c").Key(), new(Digest).AddStrings("a", "bc").Key())
	assert.NotEqual(t, new(Digest).AddStrings("a", "b").AddStrings().Key(), new(Digest).AddStrings("a").AddStrings("b").Key())
}
