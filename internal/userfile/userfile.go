// Package userfile reads user files with a size limit, and replaces them atomically.
package userfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// MiB is the unit of size limits.
const MiB = 1 << 20

// Read returns the content of the file at path. It fails if the file is larger than limit bytes.
func Read(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if len(data) > limit {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, limit/MiB)
	}
	return data, nil
}

// CheckWritable fails if path is read-only or not a regular file, which a rename would replace anyway.
func CheckWritable(path string) error {
	switch info, err := os.Stat(path); {
	case err != nil: // no existing file to overwrite
	case !info.Mode().IsRegular():
		return fmt.Errorf("write %s: not a regular file", path)
	case info.Mode()&0o222 == 0:
		return fmt.Errorf("write %s: the file is read-only", path)
	}
	return nil
}

// Replace writes data to path atomically. An existing file keeps its permissions and owner. If path is a
// symlink, its target is replaced.
func Replace(path string, data []byte) error {
	if err := CheckWritable(path); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, _ := os.Stat(path)
	temp, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".reslint-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	err = errors.Join(writeAndSync(temp, data, old), temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

func writeAndSync(file *os.File, data []byte, old fs.FileInfo) error {
	if old != nil {
		preserveOwner(file, old)
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Sync()
}
