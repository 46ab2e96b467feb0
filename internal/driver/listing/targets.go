package listing

import (
	"context"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/reslint/reslint/internal/config"
)

// Target is a module, and the packages to analyze from within it.
type Target struct {
	// Root is the directory of the go.mod.
	Root string
	// Patterns are import path patterns, or are relative to Root.
	Patterns []string
	// Nested is set if the module was found below a pattern's directory, rather than named.
	Nested bool
	Env    Env

	// err is the error from reading Env. Load returns it, so that other modules are still analyzed.
	err       error
	overrides []string
	// required maps each pattern that must match a package to its original spelling.
	required map[string]string
}

// ResolveTargets groups patterns, relative to dir, by the module that they match. Unlike in the go command,
// "./..." includes nested modules.
func ResolveTargets(ctx context.Context, dir string, patterns []string) ([]*Target, error) {
	var targets []*Target
	add := func(root, pattern string, nested bool) *Target {
		if resolvedRoot, err := filepath.EvalSymlinks(root); err == nil {
			root = resolvedRoot // so that each file has one canonical path
		}
		i := slices.IndexFunc(targets, func(t *Target) bool { return t.Root == root })
		if i < 0 {
			i, targets = len(targets), append(targets, &Target{Root: root, Nested: nested, required: map[string]string{}})
		}
		targets[i].Patterns = append(targets[i].Patterns, pattern)
		return targets[i]
	}
	mainModules := sync.OnceValues(func() ([]string, error) {
		env, err := ReadEnv(ctx, dir)
		if err != nil {
			return nil, err
		}
		return env.ListMainModules()
	})
	for _, pattern := range patterns {
		if !isLocal(pattern) && !isBareDirectoryPattern(dir, pattern) {
			members, err := mainModules()
			if err != nil {
				return nil, err
			}
			if len(members) == 0 {
				return nil, newNoModuleError(dir)
			}
			add(findRootForImportPath(dir, pattern, members), pattern, false).required[pattern] = pattern
			continue
		}
		path := resolvePath(dir, pattern)
		base, hasWildcard := splitPatternBase(path)
		if _, err := os.Stat(base); err != nil {
			return nil, fmt.Errorf("no package matches %s: %w", pattern, err)
		}
		var nested []string
		if hasWildcard && filepath.Base(path) == "..." {
			nested = findNestedModules(base)
		}
		if root := config.FindModuleRoot(base); root != "" {
			local := "." + filepath.ToSlash(strings.TrimPrefix(path, root))
			if target := add(root, local, false); nested == nil {
				target.required[local] = pattern
			}
		} else if nested == nil {
			return nil, newNoModuleError(base)
		}
		for _, module := range nested {
			add(module, "./...", true)
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, target := range targets {
		group.Go(func() error { target.err = target.readEnv(ctx); return nil })
	}
	return targets, group.Wait()
}

// readEnv sets GOWORK=off for a module outside the workspace, which the go command would reject. It sets
// CGO_ENABLED=1 if there is no C compiler, so that cgo files cause an error instead of being skipped.
func (t *Target) readEnv(ctx context.Context) (err error) {
	if _, err := os.ReadDir(t.Root); err != nil {
		return err // otherwise the error would name the go executable
	}
	if t.Env, err = ReadEnv(ctx, t.Root); err != nil {
		return err
	}
	members, err := t.Env.ListMainModules()
	if err != nil {
		return err
	}
	if len(members) == 0 {
		return fmt.Errorf("%s: reslint needs Go modules, and GO111MODULE turns them off", t.Root)
	}
	if !slices.ContainsFunc(members, func(member string) bool { return isSameFile(member, t.Root) }) {
		t.overrides = append(t.overrides, "GOWORK=off")
	}
	if t.Env.lacksCompiler() {
		t.overrides = append(t.overrides, "CGO_ENABLED=1")
	}
	if t.overrides != nil {
		t.Env, err = ReadEnv(ctx, t.Root, t.overrides...)
	}
	return err
}

// findRootForImportPath returns the module in which to resolve pattern: the workspace member with the longest
// matching module path, or else the module that contains dir.
func findRootForImportPath(dir, pattern string, members []string) string {
	root, longest := config.FindModuleRoot(dir), 0
	if root == "" {
		root = members[0]
	}
	for _, member := range members {
		if path := config.ReadModulePath(member); len(path) > longest && strings.HasPrefix(pattern+"/", path+"/") {
			root, longest = member, len(path)
		}
	}
	return root
}

func newNoModuleError(dir string) error {
	return fmt.Errorf("no go.mod in or above %s; run reslint inside a Go module, or name one with -C", dir)
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// isLocal reports whether a pattern names directories or files rather than import paths.
func isLocal(pattern string) bool {
	return build.IsLocalImport(filepath.ToSlash(pattern)) || filepath.IsAbs(pattern) || isGoFile(pattern)
}

// isBareDirectoryPattern reports whether pattern is a directory without the "./" prefix. The go command would
// resolve internal/... or cmd/... in the standard library, and the user's code would not be analyzed.
func isBareDirectoryPattern(dir, pattern string) bool {
	if slices.Contains([]string{"all", "std", "tool", "work"}, pattern) {
		return false
	}
	if root := config.FindModuleRoot(dir); root != "" && (config.Prefixes{config.ReadModulePath(root)}).Match(pattern) {
		return false
	}
	base, _ := splitPatternBase(resolvePath(dir, pattern))
	info, err := os.Stat(base)
	return err == nil && info.IsDir() && (base != dir || pattern == "...")
}

// isGoFile distinguishes a file from an import path such as github.com/nats-io/nats.go.
func isGoFile(pattern string) bool {
	first, _, nested := strings.Cut(filepath.ToSlash(pattern), "/")
	return strings.HasSuffix(pattern, ".go") && (!nested || !strings.Contains(first, "."))
}

// splitPatternBase returns the part of a local pattern that comes before any wildcard.
func splitPatternBase(path string) (base string, hasWildcard bool) {
	before, _, hasWildcard := strings.Cut(path, "...")
	if hasWildcard {
		return filepath.Dir(before + "x"), true
	}
	return path, false
}
