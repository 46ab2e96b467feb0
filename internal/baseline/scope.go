package baseline

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/rule"
)

// Scope is the set of modules, files and rules that a run covered. The run cannot determine whether baseline
// entries outside it are fixed.
type Scope struct {
	// Modules are the root directories of the modules that the patterns matched completely.
	Modules []string
	// Files are those of the packages that the patterns matched.
	Files []string
	Rules []*rule.Rule
}

// findOutOfScope returns the entries that the run did not cover. That of a deleted file is covered only with its whole
// module, because its code may have moved to any package.
func (s Scope) findOutOfScope(entries []entry, findings []Finding) []entry {
	if len(entries) == 0 {
		return nil
	}
	files := slices.Clone(s.Files)
	for _, f := range findings { // a //line directive can put one in any file
		files = append(files, f.File)
	}
	isAnalyzed, modulesByDir := map[string]bool{}, map[string]module{}
	for _, file := range files {
		if _, isKnown := modulesByDir[filepath.Dir(file)]; !isKnown {
			modulesByDir[filepath.Dir(file)] = findModule(file)
		}
		isAnalyzed[modulesByDir[filepath.Dir(file)].qualifyPath(file)] = true
	}
	var modules []module
	for _, root := range s.Modules {
		modules = append(modules, module{root, config.ReadModulePath(root)})
	}
	return slices.DeleteFunc(slices.Clone(entries), func(candidate entry) bool {
		hasRun := slices.ContainsFunc(s.Rules, func(r *rule.Rule) bool { return r.ID == candidate.Rule })
		return hasRun && (isAnalyzed[candidate.File] || isDeleted(candidate.File, modules))
	})
}

// isDeleted reports whether the path qualified is in one of modules, and exists in none.
func isDeleted(qualified string, modules []module) (isMissing bool) {
	for _, m := range modules {
		if file, isInModule := m.resolvePath(qualified); isInModule {
			if _, err := os.Stat(file); err == nil {
				return false
			}
			isMissing = true
		}
	}
	return isMissing
}
