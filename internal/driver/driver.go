// Package driver loads a module's packages without compiling them, and runs and caches the stages of package
// pipeline on them.
//
// First-party packages are type-checked with their function bodies, always against the export data of their
// imports, so a result does not depend on the cache's state. Dependencies are type-checked from source without
// function bodies, and only where their declarations are reachable from first-party code. The analysis of a
// first-party package also gets an infer.Lookup, which reads the bodies that its calls reach.
package driver

import (
	"context"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/reslint/reslint/internal/analysis/infer"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/driver/facts"
	"github.com/reslint/reslint/internal/driver/listing"
	"github.com/reslint/reslint/internal/suite"
)

// Config specifies the analysis to run on the packages.
type Config struct {
	// Suite.Model may export facts only on objects. It also runs on dependencies outside the standard library,
	// with neither function bodies nor TypesInfo.
	Suite *suite.Suite
	// LoadSuite, if set, returns the suite of another local module. Its Model must have the same FactTypes.
	LoadSuite func(moduleDir string) (*suite.Suite, error)
	// KeepRecords sets Package.Records.
	KeepRecords bool
	// Progress and Cache may be nil.
	Progress Progress
	Cache    *cache.Cache
}

// Progress counts first-party packages. Its methods are called from any goroutine.
type Progress interface {
	Add(packages int)
	Step()
}

// Result is the output of Run.
type Result struct {
	// Packages are the requested packages that were analyzed.
	Packages []Package
	// Failures cover every requested package that was not analyzed.
	Failures []Failure
	// Unlinked covers the main packages that were not requested and could not be linked. The findings of the
	// packages that they import may then differ from those of a complete run.
	Unlinked []Failure
	// Unmatched are the patterns that matched no package.
	Unmatched []string
	// Files are the files of the packages that the patterns matched, including excluded files.
	Files []string
	// Skipped is the code that the patterns appear to cover and do not match.
	Skipped []listing.Skipped
	// Listed holds the packages of the main modules and all that they import.
	Listed []*listing.Package
}

// Diagnostics returns the diagnostics of all packages.
func (r *Result) Diagnostics() (all []Diagnostic) {
	for _, pkg := range r.Packages {
		all = append(all, pkg.Diagnostics...)
	}
	return all
}

// Package is the result for one package.
type Package struct {
	Path, Dir string
	// FileSums maps the base name of each file to the digest of the content that was analyzed.
	FileSums    map[string]cache.Key
	Diagnostics []Diagnostic
	Coverage    callmap.Coverage
	// Records holds the linked records that the rules saw. The records of one run share their Fset.
	Records *model.Package
}

// Run analyzes the requested packages. It returns an error only if config is invalid or listing fails.
func Run(ctx context.Context, request *listing.Request, config Config) (*Result, error) {
	if err := facts.RegisterTypes(config.Suite.Model); err != nil {
		return nil, err
	}
	list, err := request.LoadWithWorkspace(ctx, config.Cache)
	if err != nil {
		return nil, err
	}
	r := newRun(ctx, request, list, config, false)
	result := &Result{Unmatched: request.FindUnmatchedPatterns(list), Skipped: list.Skipped, Listed: list.Packages}
	for _, n := range r.nodes {
		if n.Root {
			result.Files = append(result.Files, n.getFilePaths()...)
		}
	}
	key := r.computeRunKey()
	if !config.KeepRecords && config.Cache.Get(key, &result.Packages) {
		return result, nil
	}

	r.summarizePackages()
	if r.needsCgo.Load() {
		r = newRun(ctx, request, list, config, true)
		r.summarizePackages()
	}
	result.Failures = collectFailures(r.roots)
	result.Unlinked = collectFailures(slices.DeleteFunc(slices.Clone(r.mains), func(n *node) bool { return n.isRequested }))
	if result.Packages, err = r.checkProgram(); err != nil {
		return nil, err
	}
	// A failure may be transient, and key omits the inputs of cgo in dependencies.
	if !config.KeepRecords && len(result.Failures)+len(result.Unlinked) == 0 && !r.cgoInDependencies {
		r.storeInCache(key, result.Packages)
	}
	return result, nil
}

// run is one pass over a graph of packages.
type run struct {
	Config
	ctx         context.Context
	request     *listing.Request
	sources     *listing.Sources
	sizes       types.Sizes
	buildKey    cache.Key
	suitesByDir map[string]*moduleSuite
	// fset holds the files of the packages that are checked without bodies.
	fset *token.FileSet

	nodes, roots []*node
	byPath       map[string]*node
	// mains holds the main packages that are or import a root, and otherMains the rest of the workspace's.
	mains, otherMains []*node
	// summarized holds roots, mains and their first-party imports.
	summarized []*node

	// Running cgo can take a minute, so it is skipped for dependencies unless first-party code uses a
	// declaration whose type requires it. In that case needsCgo triggers a second pass.
	cgoInDependencies bool
	needsCgo          atomic.Bool

	// A first-party package holds an importCache while it waits for a dependency's facts, so dependencies use
	// a separate semaphore.
	importCaches chan importCache
	semaphore    chan struct{}

	inferenceScopes    []*inferenceScope
	getInferenceEngine func() *infer.Engine

	// sourceChanged is set once a file differs from its digest. Nothing is cached after that.
	sourceChanged atomic.Bool
}

func newRun(ctx context.Context, request *listing.Request, list *listing.Listing, config Config, cgoInDependencies bool) *run {
	workers := runtime.GOMAXPROCS(0)
	r := &run{
		Config:            config,
		ctx:               ctx,
		request:           request,
		sources:           list.Sources,
		sizes:             types.SizesFor("gc", request.Env["GOARCH"]),
		buildKey:          request.ComputeBuildKey(),
		fset:              token.NewFileSet(),
		cgoInDependencies: cgoInDependencies,
		importCaches:      make(chan importCache, workers),
		semaphore:         make(chan struct{}, workers),
	}
	for range workers {
		r.importCaches <- importCache{}
	}
	r.suitesByDir = map[string]*moduleSuite{request.Root: r.newModuleSuite(config.Suite, nil)}
	r.buildGraph(list.Packages)
	return r
}

func (r *run) summarizePackages() {
	if r.Progress != nil {
		r.Progress.Add(len(r.summarized))
	}
	forEachConcurrently(r.summarized, func(n *node) { n.analyze() })
	r.storeInferenceResults()
}

func (r *run) storeInCache(key cache.Key, value any) {
	if !r.sourceChanged.Load() {
		r.Cache.Put(key, value)
	}
}

// forEachConcurrently calls visit on each node in its own goroutine, and waits for all of them.
func forEachConcurrently(nodes []*node, visit func(*node)) {
	var group sync.WaitGroup
	for _, n := range nodes {
		group.Go(func() { visit(n) })
	}
	group.Wait()
}

// findReachable returns the transitive closure of nodes under next.
func findReachable(nodes []*node, next func(*node) []*node) []*node {
	var found []*node
	seen := map[*node]bool{}
	for queue := slices.Clone(nodes); len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; !seen[n] {
			seen[n] = true
			found = append(found, n)
			queue = append(queue, next(n)...)
		}
	}
	return found
}
