package cache

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

// Trim evicts the least recently used entries when the cache exceeds its limit.
//
// Measuring the size takes a stat per entry, which is too slow for every run. The probability of measuring is
// proportional to bytesWritten: on average once per 1/64 of the limit, with no shared counter.
func (c *Cache) Trim() {
	if c == nil || c.bytesWritten.Swap(0) <= rand.Int64N(c.limit/64+1) {
		return
	}
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	var total int64
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
			total += roundUpToBlockSize(info.Size())
		}
	}
	if total <= c.limit {
		return
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, file := range files {
		if total <= c.limit*3/4 {
			return
		}
		if os.Remove(filepath.Join(c.dir, file.Name())) == nil {
			total -= roundUpToBlockSize(file.Size())
		}
	}
}

// roundUpToBlockSize rounds a size up to whole blocks, since most entries are smaller than one.
func roundUpToBlockSize(size int64) int64 {
	const block = 4096
	return (size + block - 1) / block * block
}
