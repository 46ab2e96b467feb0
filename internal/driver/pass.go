package driver

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/driver/facts"
)

// newModelPass returns the pass for the model on one type-checked package, and the table that receives its facts.
// The pass adds the digest of each imported package's facts that it reads to usedFactKeys.
func (r *run) newModelPass(n *node, fset *token.FileSet, files []*ast.File, pkg *types.Package, info *types.Info, usedFactKeys map[string]cache.Key) (*analysis.Pass, *facts.Table) {
	table := facts.NewTable(pkg, n.suite.Model.FactTypes, func(importPath string) (facts.Set, error) {
		dep := r.byPath[importPath]
		if dep == nil || dep.isStandard() && !dep.firstParty {
			return nil, nil
		}
		usedFactKeys[importPath] = r.getFactsKey(dep)
		return dep.loadFacts()
	})
	return &analysis.Pass{
		Analyzer:         n.suite.Model,
		ResultOf:         map[*analysis.Analyzer]any{},
		Fset:             fset,
		Files:            files,
		Pkg:              pkg,
		TypesInfo:        info,
		TypesSizes:       r.sizes,
		Module:           n.getModule(),
		ReadFile:         func(path string) ([]byte, error) { return r.readSource(n, path) },
		ImportObjectFact: table.ImportFact,
		ExportObjectFact: table.ExportFact,
		// The model's one package fact is about tests, which are never loaded here.
		ImportPackageFact: func(*types.Package, analysis.Fact) bool { return false },
	}, table
}

func runModel(pass *analysis.Pass) (*model.Result, error) {
	result, err := pass.Analyzer.Run(pass)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pass.Analyzer.Name, err)
	}
	return result.(*model.Result), nil
}

// getFactsKey returns a key that changes with a package's facts. It is zero for a first-party package not yet
// analyzed.
func (r *run) getFactsKey(n *node) cache.Key {
	if !n.firstParty {
		return new(cache.Digest).AddStrings("facts").AddKeys(n.transitiveKey, n.suite.key).Key()
	}
	if result := n.result.Load(); result != nil {
		return result.factsDigest
	}
	return cache.Key{}
}

func (r *run) loadFacts(n *node) (facts.Set, error) {
	var data []byte
	if n.firstParty {
		data = n.result.Load().Facts
	} else if !r.Cache.Get(r.getFactsKey(n), &data) {
		source, err := n.checkDeclarations()
		if err != nil {
			return nil, err
		}
		data = source.facts
	}
	return facts.Decode(data, r.Suite.Model.FactTypes)
}
