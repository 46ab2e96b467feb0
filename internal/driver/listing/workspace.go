package listing

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/reslint/reslint/internal/driver/cache"
)

// LoadWithWorkspace is Load, but also lists the packages of the main modules that no pattern matches,
// because a main package among them may link those that do. It leaves their Root unset.
func (r *Request) LoadWithWorkspace(ctx context.Context, store *cache.Cache) (*Listing, error) {
	// A list of files is a partial package, which its importers may not compile against.
	if r.err != nil || r.matchesWorkspace() || slices.ContainsFunc(r.Patterns, isGoFile) {
		return r.Load(ctx, store)
	}
	sources := &Sources{overlay: r.Overlay}
	workspaceRequest := *r
	workspaceRequest.Target = &Target{Root: r.Root, Patterns: []string{"work"}, Env: r.Env, overrides: r.overrides}

	var matched, workspace *Listing
	var group errgroup.Group
	group.Go(func() (err error) { matched, err = r.loadFromSources(ctx, store, sources); return err })
	group.Go(func() (err error) { workspace, err = workspaceRequest.loadFromSources(ctx, store, sources); return err })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	matched.addPackages(workspace.Packages)
	return matched, nil
}

// matchesWorkspace reports whether the patterns match every package of the main modules.
func (r *Request) matchesWorkspace() bool {
	return r.Env.getWorkFile() == "" && slices.Contains(r.Patterns, "./...")
}

// addPackages appends the packages of another listing that l lacks.
func (l *Listing) addPackages(others []*Package) {
	indexByPath := make(map[string]int, len(others))
	for i, pkg := range l.Packages {
		indexByPath[pkg.Path] = i
	}
	for _, pkg := range others {
		if _, isListed := indexByPath[pkg.Path]; isListed {
			continue
		}
		for i, imported := range pkg.Imports {
			pkg.Imports[i].Index = indexByPath[others[imported.Index].Path]
		}
		pkg.Root, indexByPath[pkg.Path] = false, len(l.Packages)
		l.Packages = append(l.Packages, pkg)
	}
}
