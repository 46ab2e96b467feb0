package settings

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/caarlos0/env/v11"
)

// maxFileBytes is the size limit of a Kubernetes ConfigMap.
const maxFileBytes = 1 << 20

// Source is one set of variables: a map, or a file as it was when it was read.
type Source struct {
	Variables map[string]string
	// WatchContext, unless nil, asks for the file to be watched until it ends.
	WatchContext context.Context

	file *fileSnapshot // nil for a map
}

type fileSnapshot struct{ path, content, readProblem string }

// Sources are the sources that a loader's options name. A later one overrides an earlier one.
type Sources []Source

// Collect returns the sources that opts add, or the process environment if they add none.
func Collect[Option ~func(*Sources)](opts []Option) Sources {
	var sources Sources
	for _, opt := range opts {
		opt(&sources)
	}
	if len(sources) == 0 {
		return Sources{ReadEnvironment()}
	}
	return sources
}

// ReadEnvironment returns the variables of the process.
func ReadEnvironment() Source { return Source{Variables: env.ToMap(os.Environ())} }

// ReadFile returns the file at path, whose problems a [Reader] reports.
func ReadFile(path string) Source {
	snapshot := &fileSnapshot{path: path}
	var err error
	if snapshot.content, err = readBoundedFile(path); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // the report names the path
		}
		snapshot.readProblem = err.Error()
	}
	return Source{file: snapshot}
}

func readBoundedFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(content) > maxFileBytes {
		return "", fmt.Errorf("is larger than %d bytes", maxFileBytes)
	}
	return string(content), err
}

// Reread returns the sources with the current content of each file that is still watched.
func (s Sources) Reread() Sources {
	current := slices.Clone(s)
	for index, source := range s {
		if source.WatchContext != nil && source.WatchContext.Err() == nil {
			current[index].file = ReadFile(source.file.path).file
		}
	}
	return current
}

// HasSameFiles compares s with an earlier or later result of [Sources.Reread].
func (s Sources) HasSameFiles(other Sources) bool {
	return slices.EqualFunc(s, other, func(a, b Source) bool { return a.file == nil || *a.file == *b.file })
}
