package bundle

import (
	"fmt"
	"io/fs"
	"os"

	"github.com/reslint/reslint/internal/config"
)

// inputs records the file system state that a Workspace was loaded from.
type inputs struct {
	// files maps a path to its metadata before it was read, or to nil if it did not exist.
	files map[string]fs.FileInfo
	// lookups is keyed by directory.
	lookups map[string]lookup
}

// lookup is the result of config.Find.
type lookup struct {
	path string
	err  error
}

func newInputs() inputs { return inputs{map[string]fs.FileInfo{}, map[string]lookup{}} }

// findSettings calls config.Find, and records its result.
func (i inputs) findSettings(dir string) (string, error) {
	path, err := config.Find("", dir)
	i.lookups[dir] = lookup{path, err}
	return path, err
}

// trackFile keeps the first state of path, so that a change between two reads is detected.
func (i inputs) trackFile(path string) {
	if _, isTracked := i.files[path]; !isTracked && path != "" {
		i.files[path], _ = os.Stat(path)
	}
}

func (i inputs) hasChanged() bool {
	for dir, recorded := range i.lookups {
		if path, err := config.Find("", dir); path != recorded.path || fmt.Sprint(err) != fmt.Sprint(recorded.err) {
			return true
		}
	}
	for path, recorded := range i.files {
		if current, _ := os.Stat(path); !isSameVersion(recorded, current) {
			return true
		}
	}
	return false
}

func isSameVersion(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && a.Mode() == b.Mode()
}
