package output

import (
	"os"
	"path/filepath"

	"github.com/reslint/reslint/internal/config"
)

// MakeRelative returns the slash-separated path of file relative to dir.
func MakeRelative(dir, file string) string {
	if relative, err := filepath.Rel(dir, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// newRepositoryPathFunc returns a function that converts a path to the form that GitHub and GitLab expect:
// relative to the repository root, which may differ from the module root, with symlinks resolved.
func newRepositoryPathFunc(dir string) func(file string) string {
	root := findRepositoryRoot(resolveSymlinks(dir))
	known := map[string]string{}
	return func(file string) string {
		if known[file] == "" {
			known[file] = MakeRelative(root, resolveSymlinks(file))
		}
		return known[file]
	}
}

func findRepositoryRoot(dir string) string {
	if git := config.FindUp(dir, ".git"); git != "" {
		return filepath.Dir(git)
	}
	// A CI job without git gets its sources as an archive.
	for _, variable := range []string{"GITHUB_WORKSPACE", "CI_PROJECT_DIR"} {
		if root := os.Getenv(variable); root != "" && filepath.IsLocal(MakeRelative(resolveSymlinks(root), dir)) {
			return resolveSymlinks(root)
		}
	}
	return dir
}

func resolveSymlinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
