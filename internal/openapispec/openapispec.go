// Package openapispec checks how a generated OpenAPI client is stored: whether its spec is beside it, and
// whether git tracks it.
package openapispec

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	specName = regexp.MustCompile(`\.(ya?ml|json)$`)
	specKey  = regexp.MustCompile(`(?m)(^|[{,\x{FEFF}])\s*["']?(openapi|swagger)["']?\s*:\s*["']?\d`)
)

// Check describes the violation of the generated client in dir, or returns "" if there is none.
func Check(dir string) string {
	parent := filepath.Dir(dir)
	if !slices.ContainsFunc([]string{dir, parent, filepath.Join(dir, "openapi"), filepath.Join(parent, "openapi")}, containsSpec) {
		return "has no OpenAPI spec beside it"
	}
	if isTracked(dir) {
		return "is tracked by git"
	}
	return ""
}

func containsSpec(dir string) bool {
	entries, _ := os.ReadDir(dir) // an unreadable directory counts as having no spec
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if !specName.MatchString(entry.Name()) {
			return false
		}
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		return err == nil && specKey.Match(content)
	})
}

// isTracked reports whether git tracks generated Go code in dir. It returns false outside a repository.
func isTracked(dir string) bool {
	search := exec.Command("git", "grep", "--cached", "--max-depth=0", "-l", "-e", "DO NOT EDIT", "--", "*.go")
	search.Dir = dir
	tracked, err := search.Output()
	return err == nil && strings.TrimSpace(string(tracked)) != ""
}
