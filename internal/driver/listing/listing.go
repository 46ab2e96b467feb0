// Package listing finds the packages to analyze and all that they import.
package listing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/packages"

	"github.com/reslint/reslint/internal/config"
)

// Request is a target with its build options.
type Request struct {
	*Target
	// Tags is a comma-separated list of build tags.
	Tags string
	// Overlay replaces the content of existing files.
	Overlay map[string][]byte
}

// Listing is a graph of packages.
type Listing struct {
	// Packages come after those that they import.
	Packages []*Package
	Sources  *Sources
	Skipped  []Skipped
}

// Package is the go command's metadata for a package, without its tests.
type Package struct {
	Path, Name, Dir string
	// Files are the names of its Go files in Dir.
	Files   []string
	Imports []Import
	// Module is the zero value in the standard library.
	Module Module
	// Root is set if a pattern matched the package.
	Root bool
	// Immutable is set if the files never change, as in the module cache.
	Immutable bool
	Errors    []string
}

// Import is an import path as written, and the index of the imported package in Listing.Packages.
type Import struct {
	Path  string
	Index int
}

// Module is the module that a package belongs to.
type Module struct {
	Path, Version, GoVersion, Dir string
	// IsReplacedLocally is set if a replace directive names a directory for it.
	IsReplacedLocally bool
}

// CgoImports are the packages that cgo's output imports. A listing includes them if cgo is on.
var CgoImports = []string{"runtime/cgo", "syscall"}

// listPackages runs the go command through go/packages. The load mode requires no compilation and omits
// embedded files, so that a missing one is not an error.
func (r *Request) listPackages(ctx context.Context) ([]*Package, error) {
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	var roots, cgoSupport []*packages.Package
	var group errgroup.Group
	group.Go(func() (err error) { roots, err = r.loadPackages(ctx, mode, r.Patterns...); return err })
	if r.Env["CGO_ENABLED"] == "1" {
		group.Go(func() (err error) { cgoSupport, err = r.loadPackages(ctx, mode, CgoImports...); return err })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	var list []*Package
	index := map[string]int{}
	for loaded := range packages.Postorder(slices.Concat(roots, cgoSupport)) {
		if _, seen := index[loaded.ID]; seen {
			continue
		}
		pkg := r.convertPackage(loaded)
		for _, path := range slices.Sorted(maps.Keys(loaded.Imports)) {
			pkg.Imports = append(pkg.Imports, Import{path, index[loaded.Imports[path].ID]})
		}
		index[loaded.ID] = len(list)
		list = append(list, pkg)
	}
	for _, root := range roots {
		pkg := list[index[root.ID]]
		if len(pkg.Files) > 0 || len(pkg.Errors) > 0 { // else it has only tests
			pkg.Root, pkg.Immutable = true, false
		}
	}
	return list, nil
}

func (r *Request) convertPackage(loaded *packages.Package) *Package {
	pkg := &Package{Path: cmp.Or(loaded.PkgPath, loaded.ID), Name: loaded.Name, Dir: loaded.Dir}
	for _, file := range loaded.GoFiles {
		pkg.Files = append(pkg.Files, filepath.Base(file))
	}
	for _, err := range loaded.Errors {
		pkg.Errors = append(pkg.Errors, strings.TrimPrefix(err.Error(), "-: "))
	}
	if pkg.Dir == "" && len(loaded.Errors) > 0 {
		r.describeMissingLocalPackage(pkg, loaded.Errors[0])
	}
	switch module := loaded.Module; {
	case module != nil:
		pkg.Module = Module{module.Path, module.Version, module.GoVersion, module.Dir, module.Replace != nil && module.Replace.Version == ""}
		pkg.Immutable = module.Version != "" && isWithin(r.Env["GOMODCACHE"], pkg.Dir)
	case loaded.ID == "command-line-arguments":
		pkg.Module = Module{Path: config.ReadModulePath(r.Root), Dir: r.Root}
		pkg.Path = pkg.Module.Path + filepath.ToSlash(strings.TrimPrefix(pkg.Dir, r.Root))
	default:
		pkg.Immutable = !strings.Contains(r.Env["GOVERSION"], "devel")
	}
	return pkg
}

// RunCgo runs cgo on a package, and returns the Go files that the compiler would get.
func (r *Request) RunCgo(ctx context.Context, pkg *Package) ([]string, error) {
	loaded, err := r.loadPackages(ctx, packages.NeedName|packages.NeedCompiledGoFiles, pkg.Path)
	if err != nil {
		return nil, err
	}
	if len(loaded) != 1 {
		return nil, fmt.Errorf("cgo: %d packages match %s", len(loaded), pkg.Path)
	}
	if errs := loaded[0].Errors; len(errs) > 0 {
		return nil, fmt.Errorf("cgo: %s\nto leave cgo files out instead, set CGO_ENABLED=0", strings.TrimSpace(errs[0].Msg))
	}
	return loaded[0].CompiledGoFiles, nil
}

// goCommandBoilerplate matches go/packages' wrapping of the go command's message, and the latter's progress lines.
var goCommandBoilerplate = regexp.MustCompile(`(?s:^.*?stderr: )|go: downloading .*\n`)

func (r *Request) loadPackages(ctx context.Context, mode packages.LoadMode, patterns ...string) ([]*packages.Package, error) {
	config := &packages.Config{
		Context: ctx,
		Mode:    mode,
		Dir:     r.Root,
		Env:     slices.Concat(os.Environ(), r.overrides, []string{"GOPACKAGESDRIVER=off"}),
		Overlay: r.Overlay,
	}
	if r.Tags != "" {
		config.BuildFlags = []string{"-tags=" + r.Tags}
	}
	loaded, err := packages.Load(config, patterns...)
	if err != nil {
		return nil, errors.New(strings.TrimSpace(goCommandBoilerplate.ReplaceAllString(err.Error(), "")))
	}
	return loaded, nil
}

// FindUnmatchedPatterns returns the wildcard patterns that match no package in listing. The go command only
// warns about those.
func (r *Request) FindUnmatchedPatterns(listing *Listing) (unmatched []string) {
	for _, pattern := range r.Patterns {
		prefix, _, hasWildcard := strings.Cut(pattern, "...")
		matches := func(pkg *Package) bool {
			if isLocal(pattern) {
				base, _ := splitPatternBase(resolvePath(r.Root, pattern))
				return pkg.Root && isWithin(base, pkg.Dir)
			}
			return pkg.Root && strings.HasPrefix(pkg.Path+"/", prefix)
		}
		if originalPattern, ok := r.required[pattern]; ok && hasWildcard && !slices.ContainsFunc(listing.Packages, matches) {
			unmatched = append(unmatched, originalPattern)
		}
	}
	return unmatched
}
