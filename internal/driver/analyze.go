package driver

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/reslint/reslint/internal/analysis/infer"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/pipeline"
)

// packageResult is the result of analyzing a first-party package. Its exported fields are cached.
type packageResult struct {
	Summary pipeline.Summary
	Facts   []byte
	// WiringKey is the digest of the package's wiring, and its cache key. It is zero if there is no wiring.
	WiringKey cache.Key
	// ExportKey is the digest of the package's API, and the cache key of its export data.
	ExportKey cache.Key
	// ImportedFactKeys maps each package whose facts were queried to the digest of those facts. It includes
	// indirect imports, which the result's own key does not cover.
	ImportedFactKeys map[string]cache.Key
	// InferenceKeys maps each package whose functions were inferred to the digest of the source that the
	// results depend on.
	InferenceKeys map[string]cache.Key
	// NeedsCgo is set, and the other fields are empty, if cgo must run on the package's dependencies.
	NeedsCgo bool

	factsDigest cache.Key
	exportData  *exportData
	wiring      []byte
	failure     *failure
}

func (r *run) analyzePackage(n *node) *packageResult {
	forEachConcurrently(n.firstPartyDeps, func(dep *node) { dep.analyze() })
	result := r.loadOrCheckPackage(n)
	if result.NeedsCgo {
		r.needsCgo.Store(true)
		result.failure = &failure{n, errors.New("needs cgo")}
	}
	result.factsDigest = cache.Sum(result.Facts)
	n.result.Store(result)
	if r.Progress != nil {
		r.Progress.Step()
	}
	return result
}

func (r *run) loadOrCheckPackage(n *node) *packageResult {
	if n.listFailure != nil {
		return &packageResult{failure: &failure{n.listFailure, compileErrors(n.listFailure.Errors)}}
	}
	if n.suite.err != nil {
		return &packageResult{failure: &failure{n, n.suite.err}}
	}
	for _, dep := range n.firstPartyDeps {
		if failure := dep.analyze().failure; failure != nil {
			return &packageResult{failure: failure}
		}
	}
	key := r.computeResultKey(n)
	if old := new(packageResult); r.Cache.Get(key, old) && r.areFactsUnchanged(old.ImportedFactKeys) && r.isInferenceUnchanged(old.InferenceKeys) {
		return old
	}
	result, err := r.checkPackage(n)
	if err != nil {
		return &packageResult{failure: &failure{n, err}}
	}
	if result.exportData != nil {
		r.storeInCache(result.ExportKey, result.exportData)
	}
	if result.wiring != nil {
		r.storeInCache(result.WiringKey, result.wiring)
	}
	r.storeInCache(key, result)
	return result
}

// computeResultKey hashes the API of first-party imports instead of their sources, so that invalidation stops
// at the first package whose API is unchanged.
func (r *run) computeResultKey(n *node) cache.Key {
	digest := new(cache.Digest).AddStrings("summary").AddKeys(n.suite.key, n.sourceKey)
	for _, dep := range n.deps {
		digest.AddStrings(dep.Path, dep.Module.Path).AddKeys(dep.getExportKey())
		if n.suite.ExternalInputs != nil {
			digest.AddStrings(dep.getExternalInputs())
		}
	}
	if r.cgoInDependencies {
		digest.AddStrings("cgo")
	}
	return digest.Key()
}

func (r *run) areFactsUnchanged(importedFactKeys map[string]cache.Key) bool {
	for path, sum := range importedFactKeys {
		if n := r.byPath[path]; n == nil || r.getFactsKey(n) != sum {
			return false
		}
	}
	return true
}

// checkPackage type-checks a package with its bodies and summarizes it.
func (r *run) checkPackage(n *node) (_ *packageResult, err error) {
	defer recoverAsError(&err, n.Path)
	paths, err := r.listGoFiles(n)
	if err != nil {
		return nil, err
	}
	forEachConcurrently(n.deps, func(dep *node) { _, _ = dep.loadExportData() })
	var importErrors typeErrors
	for _, dep := range n.deps {
		export, err := dep.loadExportData()
		if err != nil {
			return nil, err
		}
		importErrors.add(export.TypeErrors)
	}

	imports := <-r.importCaches
	defer func() { r.importCaches <- imports }()
	fset := token.NewFileSet()
	files, errs, err := r.parseFiles(n, fset, paths, true)
	if err != nil {
		return nil, err
	}
	if len(errs) > 0 {
		return nil, compileErrors(errs)
	}
	pkg, info, errs := r.typeCheck(n, imports, fset, files)
	if (importErrors.CgoSkipped || importErrors.Error != "") && usesInvalidType(pkg, info, len(errs) > 0) {
		if importErrors.CgoSkipped {
			return &packageResult{NeedsCgo: true}, nil
		}
		errs = []string{"a dependency does not compile: " + importErrors.Error}
	}
	if len(errs) > 0 {
		return nil, compileErrors(errs)
	}

	factKeys, inferenceKeys := map[string]cache.Key{}, map[string]cache.Key{}
	pass, facts := r.newModelPass(n, fset, files, pkg, info, factKeys)
	pass.ResultOf[infer.ResultKey] = r.newInferenceLookup(inferenceKeys)
	modelResult, err := runModel(pass)
	if err != nil {
		return nil, err
	}
	result := &packageResult{ImportedFactKeys: factKeys, InferenceKeys: inferenceKeys}
	if result.Summary, result.wiring, err = pipeline.Summarize(modelResult, n.suite.Enabled); err != nil {
		return nil, err
	}
	if result.wiring != nil {
		result.WiringKey = new(cache.Digest).AddStrings("wiring").AddKeys(r.buildKey, cache.Sum(result.wiring)).Key()
	}
	if result.Facts, err = facts.Encode(); err != nil {
		return nil, err
	}
	if result.exportData, err = newExportData(pkg, importErrors); err != nil {
		return nil, err
	}
	result.ExportKey = r.computeAPIDigest(pkg, importErrors)
	return result, nil
}

func (r *run) typeCheck(n *node, imports importCache, fset *token.FileSet, files []*ast.File) (_ *types.Package, _ *types.Info, errs []string) {
	config := types.Config{
		Sizes: r.sizes,
		Error: func(err error) { errs = append(errs, strings.Replace(err.Error(), ": \t", ": ", 1)) },
		Importer: importerFunc(func(path string) (*types.Package, error) {
			if dep := n.imports[path]; dep != nil {
				return imports.load(dep)
			}
			return nil, errUnlistedImport
		}),
	}
	if n.Module.GoVersion != "" {
		config.GoVersion = "go" + n.Module.GoVersion
	}
	size := fset.Base() // source size in bytes; preallocating the maps halves the cost of filling them
	info := &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/16),
		Defs:         make(map[*ast.Ident]types.Object, size/128),
		Uses:         make(map[*ast.Ident]types.Object, size/24),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
	pkg, _ := config.Check(n.Path, fset, files, info)
	return pkg, info, errs
}
