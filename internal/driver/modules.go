package driver

import (
	"cmp"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/driver/listing"
	"github.com/reslint/reslint/internal/suite"
)

// moduleSuite is the suite that summarizes the packages of one module.
type moduleSuite struct {
	*suite.Suite
	// key covers the settings and the enabled rules.
	key cache.Key
	// err is set if the module's settings are invalid. Suite is then the run's.
	err error
}

func (r *run) newModuleSuite(moduleRules *suite.Suite, err error) *moduleSuite {
	if err != nil {
		moduleRules = r.Suite
	}
	digest := new(cache.Digest).AddKeys(r.buildKey).AddStrings(moduleRules.Settings.Digest())
	for _, enabled := range moduleRules.Enabled {
		digest.AddStrings(enabled.ID)
	}
	return &moduleSuite{moduleRules, digest.Key(), err}
}

// selectSuite returns the suite for pkg. A local module has its own settings, so that its packages have the same
// summaries in every run. Any other module, and one under first-party or outbound, has those of the run.
func (r *run) selectSuite(pkg *listing.Package) *moduleSuite {
	dir := r.request.Root
	isListedDependency := pkg.Module.Version != "" && (r.Suite.Settings.FirstParty.Match(pkg.Path) || r.Suite.Settings.Outbound.Match(pkg.Path))
	if r.LoadSuite != nil && pkg.Module.Dir != "" && model.IsLocalModule(describeModule(pkg)) && !isListedDependency {
		dir = pkg.Module.Dir
	}
	if r.suitesByDir[dir] == nil {
		r.suitesByDir[dir] = r.newModuleSuite(r.LoadSuite(dir))
	}
	return r.suitesByDir[dir]
}

// computeExternalInputs describes the file system state that the rules of any module read for n.
func (r *run) computeExternalInputs(n *node) string {
	for _, module := range r.suitesByDir {
		if module.ExternalInputs != nil && n.firstParty && n.generated {
			return module.ExternalInputs(n.Dir)
		}
	}
	return ""
}

func describeModule(pkg *listing.Package) *analysis.Module {
	module := &analysis.Module{Path: pkg.Module.Path, Version: pkg.Module.Version, GoVersion: pkg.Module.GoVersion, Dir: pkg.Module.Dir}
	if pkg.Module.IsReplacedLocally {
		module.Replace = &analysis.Module{Dir: pkg.Module.Dir}
	}
	return module
}

// getModule returns the value of Pass.Module. The model takes a module path without a version for first-party
// code, so every first-party package is described that way.
func (n *node) getModule() *analysis.Module {
	module := describeModule(n.Package)
	if n.firstParty {
		module.Path, module.Version = cmp.Or(module.Path, "std"), ""
	}
	module.Main = module.Version == ""
	return module
}

// isInMainModule reports whether n is in the run's module or in another member of its workspace.
func (n *node) isInMainModule() bool { return !n.isStandard() && n.Module.Version == "" }

// isExcluded reports whether the settings exclude all the files of n.
func (r *run) isExcluded(n *node) bool {
	root := r.request.Root
	if n.isInMainModule() {
		root = n.Module.Dir
	}
	isIncluded := func(name string) bool { return !n.suite.Settings.Exclude.MatchBelow(root, filepath.Join(n.Dir, name)) }
	return len(n.Files) > 0 && !slices.ContainsFunc(n.Files, isIncluded)
}

// selectMains sorts the main packages among candidates into those that the run links and the others.
// The graph must be complete.
func (r *run) selectMains(candidates []*node) {
	for _, n := range candidates {
		if n.Name != "main" {
			continue
		}
		imported := findReachable([]*node{n}, getFirstPartyDeps)
		// The imports of a package that failed to list may be incomplete.
		if len(n.Errors) > 0 || slices.ContainsFunc(imported, func(dep *node) bool { return dep.isRequested }) {
			r.mains = append(r.mains, n)
		} else {
			r.otherMains = append(r.otherMains, n)
		}
	}
}

func getFirstPartyDeps(n *node) []*node { return n.firstPartyDeps }
