package driver

import (
	"fmt"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/reslint/reslint/internal/analysis/infer"
	"github.com/reslint/reslint/internal/driver/cache"
)

// inferenceScope caches the inference results that depend on the same source: those for the dependency
// modules of one publisher, or for the generated files of one first-party package.
type inferenceScope struct {
	packages []*node
	buildKey cache.Key
	// getKey returns the digest of the source of packages and of their transitive imports.
	getKey func() cache.Key

	mutex    sync.Mutex
	results  map[infer.Function]infer.Result // nil until the cache entry is read
	modified bool
}

// assignInferenceScopes sets node.inferenceScope for dependencies and for packages with generated files. postorder
// lists every analyzed package and transitive import, each after those that it imports.
func (r *run) assignInferenceScopes(postorder []*node) {
	byPublisher := map[string]*inferenceScope{}
	for _, n := range postorder {
		if n.isStandard() || n.firstParty && !n.generated {
			continue
		}
		scope := byPublisher[infer.GetPublisher(n.Module.Path)]
		if scope == nil || n.firstParty {
			scope = &inferenceScope{buildKey: r.buildKey}
			scope.getKey = sync.OnceValue(scope.computeKey)
			r.inferenceScopes = append(r.inferenceScopes, scope)
		}
		if !n.firstParty {
			byPublisher[infer.GetPublisher(n.Module.Path)] = scope
		}
		n.inferenceScope, scope.packages = scope, append(scope.packages, n)
	}
	r.getInferenceEngine = sync.OnceValue(func() *infer.Engine {
		var packages []infer.Package
		for _, n := range postorder {
			if n.isStandard() || n.inferenceScope != nil {
				packages = append(packages, n.describeForInference())
			}
		}
		return infer.NewEngine(packages, func(importPath, file string) ([]byte, error) { return r.readSource(r.byPath[importPath], file) })
	})
}

// listInferredFiles returns the names of the files that inference reads. Hand-written first-party code is left
// out: the model analyzes it, and editing it must invalidate no inference result.
func (n *node) listInferredFiles() []string {
	if !n.firstParty {
		return n.Files
	}
	return slices.DeleteFunc(slices.Clone(n.Files), func(name string) bool { return !n.directory.Files[name].Generated })
}

func (n *node) describeForInference() infer.Package {
	pkg := infer.Package{Path: n.Path, Name: n.Name, Module: n.Module.Path, Imports: make(map[string]string, len(n.imports)), FirstParty: n.firstParty}
	for _, name := range n.listInferredFiles() {
		pkg.Files = append(pkg.Files, filepath.Join(n.Dir, name))
	}
	for written, dep := range n.imports {
		pkg.Imports[written] = dep.Path
	}
	return pkg
}

func (s *inferenceScope) computeKey() cache.Key {
	digest := new(cache.Digest).AddStrings("inference")
	for _, n := range slices.SortedFunc(slices.Values(s.packages), func(a, b *node) int { return strings.Compare(a.Path, b.Path) }) {
		if !n.firstParty {
			digest.AddKeys(n.transitiveKey)
			continue
		}
		digest.AddKeys(s.buildKey).AddStrings(n.Path, n.Module.Path)
		for _, name := range n.listInferredFiles() {
			digest.AddKeys(n.directory.Files[name].Sum)
		}
		for _, dep := range n.deps {
			if !dep.firstParty {
				digest.AddKeys(dep.transitiveKey)
			} else if dep.inferenceScope != nil {
				digest.AddKeys(dep.inferenceScope.getKey())
			}
		}
	}
	return digest.Key()
}

// newInferenceLookup returns the Lookup for one package's analysis. It adds the key of each scope that it
// consults to usedKeys, by import path.
func (r *run) newInferenceLookup(usedKeys map[string]cache.Key) infer.Lookup {
	return func(fn *types.Func) infer.Result {
		function := infer.IdentifyFunction(fn)
		n := r.byPath[function.Package]
		if n == nil || n.inferenceScope == nil {
			return infer.Result{}
		}
		usedKeys[n.Path] = n.inferenceScope.getKey()
		result, err := r.loadOrInfer(n.inferenceScope, function)
		if err != nil {
			panic(fmt.Errorf("reading the source that %s calls: %w", fn.FullName(), err)) // a Lookup cannot return an error
		}
		return result
	}
}

func (r *run) loadOrInfer(scope *inferenceScope, function infer.Function) (infer.Result, error) {
	scope.mutex.Lock()
	if scope.results == nil && (!r.Cache.Get(scope.getKey(), &scope.results) || scope.results == nil) {
		scope.results = map[infer.Function]infer.Result{}
	}
	result, isCached := scope.results[function]
	scope.mutex.Unlock()
	if isCached {
		return result, nil
	}

	result, err := r.getInferenceEngine().Infer(function)
	if err == nil {
		scope.mutex.Lock()
		defer scope.mutex.Unlock()
		scope.results[function], scope.modified = result, true
	}
	return result, err
}

// storeInferenceResults writes the modified scopes to the cache. No analysis may be running.
func (r *run) storeInferenceResults() {
	for _, scope := range r.inferenceScopes {
		if scope.modified {
			r.storeInCache(scope.getKey(), scope.results)
		}
	}
}

func (r *run) isInferenceUnchanged(usedKeys map[string]cache.Key) bool {
	for path, key := range usedKeys {
		if n := r.byPath[path]; n == nil || n.inferenceScope == nil || n.inferenceScope.getKey() != key {
			return false
		}
	}
	return true
}
