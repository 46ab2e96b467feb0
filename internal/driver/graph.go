package driver

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/reslint/reslint/internal/analysis/link"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/driver/facts"
	"github.com/reslint/reslint/internal/driver/listing"
)

// node is a package in a run. Its function fields are lazy and memoized.
type node struct {
	*listing.Package
	suite      *moduleSuite
	firstParty bool
	// isRequested is set if the result includes the package.
	isRequested bool
	// cgo is set if cgo must run on the package.
	cgo       bool
	generated bool
	// directory is nil if the files are immutable and therefore not hashed.
	directory *listing.Directory

	// imports are keyed by the path as written. deps holds the same nodes, in order.
	imports map[string]*node
	deps    []*node
	// firstPartyDeps are the nearest first-party packages among the transitive imports.
	firstPartyDeps []*node
	// listFailure is this package, or a transitive import, if the go command failed to list it.
	listFailure *node

	// sourceKey covers the package's own files. transitiveKey also covers those of its transitive imports.
	sourceKey, transitiveKey cache.Key
	// inferenceScope is nil in the standard library, and for a first-party package with no generated file.
	inferenceScope *inferenceScope

	analyze           func() *packageResult // first-party only
	result            atomic.Pointer[packageResult]
	checkDeclarations func() (*checkedDeclarations, error)
	loadExportData    func() (*exportData, error)
	loadFacts         func() (facts.Set, error)
	getExternalInputs func() string
	loadWiring        func() (*wiring.Package, error)
	linkBinary        func() (*link.Result, error) // main packages only
}

func (n *node) isStandard() bool { return n.Module.Path == "" }

func (n *node) getFilePaths() []string {
	paths := make([]string, len(n.Files))
	for i, name := range n.Files {
		paths[i] = filepath.Join(n.Dir, name)
	}
	return paths
}

func (r *run) buildGraph(list []*listing.Package) {
	r.byPath = make(map[string]*node, len(list))
	var included []*node
	for _, pkg := range list {
		n := r.newNode(pkg)
		r.nodes = append(r.nodes, n)
		r.byPath[pkg.Path] = n
		if (pkg.Root || n.isInMainModule()) && n.firstParty && !r.isExcluded(n) {
			included, n.isRequested = append(included, n), pkg.Root
		}
		if n.isRequested {
			r.roots = append(r.roots, n)
		}
	}
	var postorder []*node
	var visit func(n *node)
	visit = func(n *node) {
		if n.imports != nil {
			return
		}
		r.addImports(n)
		n.sourceKey = r.computeSourceKey(n)
		transitive := new(cache.Digest).AddKeys(n.sourceKey)
		if len(n.Errors) > 0 {
			n.listFailure = n
		}
		for _, dep := range n.deps {
			visit(dep)
			transitive.AddKeys(dep.transitiveKey)
			if n.listFailure == nil {
				n.listFailure = dep.listFailure
			}
			if dep.firstParty {
				n.firstPartyDeps = append(n.firstPartyDeps, dep)
			} else if len(dep.firstPartyDeps) > 0 {
				n.firstPartyDeps = findReachable(append(n.firstPartyDeps, dep.firstPartyDeps...), func(*node) []*node { return nil })
			}
		}
		n.transitiveKey = transitive.Key()
		postorder = append(postorder, n)
	}
	// Inference depends on the packages in the graph, so the graph must not depend on the patterns.
	for _, n := range included {
		visit(n)
	}
	r.assignInferenceScopes(postorder)
	r.selectMains(included)
	r.summarized = findReachable(slices.Concat(r.roots, r.mains), getFirstPartyDeps)
}

func (r *run) newNode(pkg *listing.Package) *node {
	n := &node{Package: pkg, suite: r.selectSuite(pkg)}
	n.firstParty = pkg.Path != "unsafe" && (pkg.Root || model.IsLocalModule(describeModule(pkg)) || r.Suite.Settings.FirstParty.Match(pkg.Path))
	cgoAllowed := n.firstParty || r.cgoInDependencies && !n.isStandard()
	if !pkg.Immutable || cgoAllowed {
		n.directory = r.sources.GetDirectory(pkg.Dir)
		for _, name := range pkg.Files {
			file := n.directory.Files[name]
			n.cgo = n.cgo || file.Cgo && cgoAllowed
			n.generated = n.generated || file.Generated
		}
	}
	n.analyze = sync.OnceValue(func() *packageResult { return r.analyzePackage(n) })
	n.checkDeclarations = sync.OnceValues(func() (*checkedDeclarations, error) { return r.checkDeclarations(n) })
	n.loadExportData = sync.OnceValues(func() (*exportData, error) { return r.loadExportData(n) })
	n.loadFacts = sync.OnceValues(func() (facts.Set, error) { return r.loadFacts(n) })
	n.getExternalInputs = sync.OnceValue(func() string { return r.computeExternalInputs(n) })
	n.loadWiring = sync.OnceValues(func() (*wiring.Package, error) { return r.loadWiring(n) })
	n.linkBinary = sync.OnceValues(func() (*link.Result, error) { return r.loadOrLinkBinary(n) })
	return n
}

func (r *run) addImports(n *node) {
	n.imports = make(map[string]*node, len(n.Imports))
	add := func(path string, dep *node) {
		if dep != nil && dep != n && n.imports[path] == nil && path != "unsafe" {
			n.imports[path] = dep
			n.deps = append(n.deps, dep)
		}
	}
	for _, imported := range n.Imports {
		add(imported.Path, r.nodes[imported.Index])
	}
	if n.cgo {
		for _, path := range listing.CgoImports {
			add(path, r.byPath[path])
		}
	}
}

// cgoVariables are the environment variables that affect cgo's output.
var cgoVariables = []string{"CGO_CFLAGS", "CGO_CPPFLAGS", "CPATH", "C_INCLUDE_PATH", "PKG_CONFIG", "PKG_CONFIG_PATH"}

func (r *run) computeSourceKey(n *node) cache.Key {
	digest := new(cache.Digest).AddKeys(r.buildKey).
		AddStrings(n.Path, n.Dir, n.Module.Path, n.Module.Version, n.Module.GoVersion, n.Module.Dir).
		AddStrings(strconv.FormatBool(n.firstParty), strconv.FormatBool(n.cgo)).
		AddStrings(n.Files...)
	if !n.Immutable {
		for _, name := range n.Files {
			digest.AddKeys(n.directory.Files[name].Sum)
		}
	}
	if n.cgo {
		digest.AddKeys(n.directory.NonGoKey)
		for _, name := range cgoVariables {
			digest.AddStrings(os.Getenv(name))
		}
	}
	return digest.Key()
}
