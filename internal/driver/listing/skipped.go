package listing

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/config"
)

// Skipped is code that a pattern appears to cover and that the go command does not list for it.
type Skipped struct {
	// Path is a Go file that build constraints exclude or, if Package is set, a directory.
	Path string
	// Package is the import path of an imported package that "..." does not match, as behind a symbolic link.
	Package string
}

// neverBuiltConstraint matches the conventional constraints of generators and of files that only pin tools.
var neverBuiltConstraint = regexp.MustCompile(`(?m)^//go:build (ignore|tools)\s*$`)

// findSkipped returns the code that the patterns leave out of listing, in order of path.
func (r *Request) findSkipped(listing *Listing) []Skipped {
	if slices.ContainsFunc(r.Patterns, isGoFile) {
		return nil // the user chose the files
	}
	bases := r.listRecursiveBases()
	// builtFiles has a key for each directory that the patterns cover.
	builtFiles := map[string][]string{}
	for _, base := range bases {
		walkDirectories(base, func(dir string, entries []os.DirEntry, _ error) bool {
			isOtherModule := dir != base && (slices.ContainsFunc(entries, isGoMod) || filepath.Base(dir) == "vendor")
			if !isOtherModule && slices.ContainsFunc(entries, isGoSource) {
				builtFiles[dir] = nil
			}
			return !isOtherModule
		})
	}
	var skipped []Skipped
	for _, pkg := range listing.Packages {
		isBelow := func(base string) bool { return isWithin(base, pkg.Dir) }
		if pkg.Root {
			builtFiles[pkg.Dir] = pkg.Files
		} else if pkg.Module.Dir == r.Root && slices.ContainsFunc(bases, isBelow) {
			skipped = append(skipped, Skipped{Path: pkg.Dir, Package: pkg.Path})
		}
	}
	for dir, built := range builtFiles {
		for name, file := range listing.Sources.GetDirectory(dir).Files {
			if !file.isNeverBuilt && !slices.Contains(built, name) {
				skipped = append(skipped, Skipped{Path: filepath.Join(dir, name)})
			}
		}
	}
	slices.SortFunc(skipped, func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) })
	return skipped
}

// listRecursiveBases returns the directories of the module that a pattern covers with all their subdirectories.
func (r *Request) listRecursiveBases() (bases []string) {
	modulePath := config.ReadModulePath(r.Root)
	for _, pattern := range r.Patterns {
		base, isRecursive := strings.CutSuffix(pattern, "/...")
		if relativePath, isInModule := strings.CutPrefix(base+"/", modulePath+"/"); isInModule {
			base = "./" + relativePath
		}
		if isRecursive && isLocal(base) && !strings.Contains(base, "...") {
			bases = append(bases, resolvePath(r.Root, base))
		}
	}
	return bases
}
