package execute

import (
	"maps"
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/catalog"
)

// Program indexes the wiring of all first-party packages. It is read-only, so binaries share it.
type Program struct {
	packages map[string]*wiring.Package
	bodies   map[string]*wiring.Body
	types    map[string]*wiring.Type
	// implementations lists the types that declare each method.
	implementations map[methodKey][]*wiring.Type
	// closureEffects holds what the closures in each function do.
	closureEffects map[*ref.Func]catalog.EffectSet
}

type methodKey struct{ name, signature string }

// NewProgram indexes packages.
func NewProgram(packages []*wiring.Package) *Program {
	p := &Program{
		packages: map[string]*wiring.Package{}, bodies: map[string]*wiring.Body{},
		types: map[string]*wiring.Type{}, implementations: map[methodKey][]*wiring.Type{}, closureEffects: map[*ref.Func]catalog.EffectSet{},
	}
	for _, pkg := range packages {
		p.packages[pkg.Path] = pkg
		for _, body := range pkg.Bodies {
			p.bodies[body.Func.ID] = body
			p.closureEffects[body.Func.Parent] |= body.AllEffects
		}
		for _, t := range pkg.Types {
			p.types[t.ID] = t
			for name, id := range t.Methods {
				if body := p.bodies[id]; body != nil {
					key := methodKey{name, body.Signature}
					p.implementations[key] = append(p.implementations[key], t)
				}
			}
		}
	}
	return p
}

// FindBody returns the code of an OpFunc, or nil.
func (p *Program) FindBody(function *term.Term) *wiring.Body {
	if function.Op != term.OpFunc {
		return nil
	}
	return p.bodies[function.Body]
}

// GetBody returns the code of fn, or nil.
func (p *Program) GetBody(fn *ref.Func) *wiring.Body { return p.bodies[fn.ID] }

// FindMain returns the main function of the package main.
func (p *Program) FindMain(main *wiring.Package) *ref.Func { return p.bodies[main.Main].Func }

// GetSite returns what its package knows about site, which may be nil.
func (p *Program) GetSite(site *ref.Site) wiring.Site {
	if site == nil {
		return wiring.Site{}
	}
	return p.packages[site.Func.Package].Sites[site.Index]
}

// IsFirstParty reports whether the program has the wiring of the package importPath.
func (p *Program) IsFirstParty(importPath string) bool { return p.packages[importPath] != nil }

// newFunction returns the function with the given ID as a value. Receiver holds its bound receiver, if any.
func (p *Program) newFunction(id string, receiver ...*term.Term) *term.Term {
	function := term.Term{Op: term.OpFunc, Name: id, Body: id, Symbol: id, Args: receiver}
	if body := p.bodies[id]; body != nil {
		function.Func = body.Func
	}
	return term.New(function)
}

// listInInitializationOrder lists main and the first-party packages that it imports, each after its imports.
func (p *Program) listInInitializationOrder(main *wiring.Package) []*wiring.Package {
	var ordered []*wiring.Package
	isVisited := map[*wiring.Package]bool{nil: true}
	var visit func(*wiring.Package)
	visit = func(pkg *wiring.Package) {
		if isVisited[pkg] {
			return
		}
		isVisited[pkg] = true
		for _, importPath := range pkg.Imports {
			visit(p.packages[importPath])
		}
		ordered = append(ordered, pkg)
	}
	visit(main)
	return ordered
}

// maxEmbeddingDepth bounds how many embedded structs are searched for a promoted method.
const maxEmbeddingDepth = 4

// listMethodNames lists the methods that the type typeID declares or promotes from first-party types, in lexical order.
func (p *Program) listMethodNames(typeID string, depth int) []string {
	t := p.types[typeID]
	if t == nil || depth > maxEmbeddingDepth {
		return nil
	}
	names := slices.Collect(maps.Keys(t.Methods))
	for _, embedded := range t.Embedded {
		names = append(names, p.listMethodNames(embedded.TypeID, depth+1)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
