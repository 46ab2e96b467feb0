// Package cache stores values on disk, keyed by a digest of their inputs.
//
// Every error is treated as a miss, so a corrupt, full or read-only cache only slows a run.
package cache

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"encoding/hex"
	"hash/crc32"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"
)

// DefaultLimit is the size in bytes above which Trim removes entries.
const DefaultLimit = 512 << 20

// touchInterval is the minimum interval between updates of an entry's modification time, which avoids a write
// per read.
const touchInterval = time.Hour

// Cache is a directory of entries that several processes may share. A nil Cache always misses.
type Cache struct {
	dir          string
	limit        int64
	bytesWritten atomic.Int64
}

// Open returns the cache kept below dir, which is created on the first write.
func Open(dir string, limit int64) *Cache {
	// Trim deletes files, so entries go in a subdirectory in case dir contains user files.
	return &Cache{dir: filepath.Join(dir, "reslint-entries"), limit: limit}
}

// OpenDefault returns the user's  It returns nil, which always misses, if RESLINT_CACHE is "off" or no
// cache directory is available.
func OpenDefault() *Cache {
	dir := os.Getenv("RESLINT_CACHE")
	if dir == "" {
		userDir, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(userDir, "reslint")
	}
	if _, err := HashExecutable(); err != nil || dir == "off" {
		return nil
	}
	return Open(dir, DefaultLimit)
}

// Get decodes the entry for key into value, and reports whether it succeeded.
func (c *Cache) Get(key Key, value any) bool {
	if c == nil {
		return false
	}
	path := c.getEntryPath(key)
	data, err := os.ReadFile(path)
	if err != nil || len(data) < crc32.Size {
		return false
	}
	payload, sum := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	if binary.BigEndian.Uint32(sum) != computeChecksum(key, payload) {
		return false
	}
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > touchInterval {
		_ = os.Chtimes(path, time.Time{}, time.Now())
	}
	return gob.NewDecoder(bytes.NewReader(payload)).Decode(value) == nil
}

// Put atomically stores value under key.
func (c *Cache) Put(key Key, value any) {
	if c == nil {
		return
	}
	var payload bytes.Buffer
	if gob.NewEncoder(&payload).Encode(value) != nil || os.MkdirAll(c.dir, 0o777) != nil {
		return
	}
	data := binary.BigEndian.AppendUint32(payload.Bytes(), computeChecksum(key, payload.Bytes()))

	// There is no fsync: the checksum detects a torn write.
	temp, err := os.CreateTemp(c.dir, "partial-")
	if err != nil {
		return
	}
	_, err = temp.Write(data)
	if temp.Close() != nil || err != nil || os.Rename(temp.Name(), c.getEntryPath(key)) != nil {
		_ = os.Remove(temp.Name())
		return
	}
	c.bytesWritten.Add(roundUpToBlockSize(int64(len(data))))
}

func (c *Cache) getEntryPath(key Key) string { return filepath.Join(c.dir, hex.EncodeToString(key[:])) }

// computeChecksum includes key, so that an entry stored under another key is a miss.
func computeChecksum(key Key, payload []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, payload)
}
