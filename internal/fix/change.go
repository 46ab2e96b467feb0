package fix

import (
	"bytes"
	"fmt"
	"os"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reslint/reslint/internal/userfile"
)

// Change is the old and the new content of a file.
type Change struct {
	Path          string
	Before, After []byte
}

// Diff returns the change as a patch to the file called name, for git apply or patch -p1.
func (c Change) Diff(name string) string {
	// The tab terminates a file name that contains spaces.
	return udiff.Unified("a/"+name+"\t", "b/"+name+"\t", string(c.Before), string(c.After))
}

// Write replaces each changed file atomically. It writes none if any is read-only, or was edited since it was read.
func (p *Plan) Write() error {
	for _, change := range p.Changes {
		content, err := os.ReadFile(change.Path)
		if err == nil {
			err = userfile.CheckWritable(change.Path)
		}
		if err != nil {
			return fmt.Errorf("nothing was fixed: %w", err)
		}
		if !bytes.Equal(content, change.Before) {
			return newFileChangedError(change.Path)
		}
	}
	for _, change := range p.Changes {
		if err := userfile.Replace(change.Path, change.After); err != nil {
			return err
		}
	}
	return nil
}
