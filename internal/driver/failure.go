package driver

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
)

// Failure is one cause for which packages were not analyzed.
type Failure struct {
	// Package is the package with the error. It may be an import of a requested package.
	Package string
	// IsRoot is set if Package was itself to be analyzed, and not only imported.
	IsRoot bool
	// Dir is the package's directory, or empty if the package was not found.
	Dir string
	// Reason may have several lines.
	Reason string
	// Importers are the other requested packages that were skipped because of this error.
	Importers []string
}

// failure is shared by a package that failed and all that import it.
type failure struct {
	origin *node
	err    error
}

// compileErrors are the errors in a package's code.
type compileErrors []string

func (p compileErrors) Error() string {
	const maxErrorCount = 10
	if len(p) > maxErrorCount {
		return fmt.Sprintf("%s\nand %d more", p[:maxErrorCount], len(p)-maxErrorCount)
	}
	return strings.Join(p, "\n")
}

// recoverAsError turns a panic into an error that names subject. It must be deferred directly.
func recoverAsError(err *error, subject string) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("internal error in reslint on %s: %v\n%s", subject, value, debug.Stack())
	}
}

// collectFailures groups the failures of roots by cause.
func collectFailures(roots []*node) []Failure {
	var failures []Failure
	index := map[*node]int{}
	for _, root := range roots {
		failure := root.result.Load().failure
		if failure == nil {
			continue
		}
		i, seen := index[failure.origin]
		if !seen {
			i, index[failure.origin] = len(failures), len(failures)
			failures = append(failures, Failure{Package: failure.origin.Path, Dir: failure.origin.Dir, Reason: failure.err.Error()})
		}
		if root == failure.origin {
			failures[i].IsRoot = true
		} else {
			failures[i].Importers = append(failures[i].Importers, root.Path)
		}
	}
	slices.SortFunc(failures, func(a, b Failure) int { return cmp.Compare(a.Package, b.Package) })
	return failures
}
