package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"sync"
)

// Key is a digest of content, or of all the inputs of a value.
type Key [sha256.Size]byte

// Sum returns the digest of content.
func Sum(content []byte) Key { return sha256.Sum256(content) }

// Digest collects the parts of a key. The zero value is ready for use.
type Digest struct{ parts []byte }

// AddStrings adds values with length prefixes, so that distinct lists have distinct encodings.
func (d *Digest) AddStrings(values ...string) *Digest {
	d.parts = binary.AppendUvarint(d.parts, uint64(len(values)))
	for _, text := range values {
		d.parts = append(binary.AppendUvarint(d.parts, uint64(len(text))), text...)
	}
	return d
}

// AddKeys adds other digests.
func (d *Digest) AddKeys(keys ...Key) *Digest {
	for _, key := range keys {
		d.parts = append(d.parts, key[:]...)
	}
	return d
}

// Key returns the digest of all that was added.
func (d *Digest) Key() Key { return Sum(d.parts) }

// Derive returns a distinct key for each purpose, for values that are computed from the same inputs.
func (k Key) Derive(purpose string) Key { return new(Digest).AddKeys(k).AddStrings(purpose).Key() }

// HashExecutable returns the digest of the running executable, which every key must include.
var HashExecutable = sync.OnceValues(func() (Key, error) {
	path, err := os.Executable()
	if err != nil {
		return Key{}, fmt.Errorf("finding reslint's own executable: %w", err)
	}
	file, err := os.Open(path)
	if err != nil {
		return Key{}, err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return Key(hash.Sum(nil)), err
})
