// Package source holds the code of the package under analysis: its files, directives, SSA functions and positions.
//
// It builds SSA for hand-written code only, and maps SSA entities to the plain references of package
// ref and back. Functions are ordered by name, so no later stage depends on the order of declarations
// or files. Test files are left out, because only some drivers pass them in.
package source

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/config"
)

// Package is the package under analysis.
type Package struct {
	Pass     *analysis.Pass
	Settings *config.Settings
	// Module is the path of the package's module, and Dir the package's directory below the module root.
	Module, Dir string
	// Files are in order of name.
	Files []*File

	// The fields below are set by ReadDirectives and Build.

	// Imports leaves out the packages that only tests import.
	Imports    []*types.Package
	Directives []*Directive
	// Functions are in order of name, each followed by its closures.
	Functions []*FuncInfo
	Graph     *ssautil.Graph
	// Limits lists the functions whose analysis stopped at a bound.
	Limits []Limit

	program        *ssa.Program
	docDirectives  map[types.Object][]*Directive
	functions      map[*ssa.Function]*FuncInfo
	functionsByID  map[string]*FuncInfo
	enclosingNodes map[token.Pos][]ast.Node
	references
}

// Limit says that the analysis of Func stopped at the bound that Reason describes.
type Limit struct {
	Func   *FuncInfo
	Reason string
	// IsInCallGraph says that the bound only hid what the function calls, which the linker finds by itself.
	IsInCallGraph bool
}

// NewPackage lists the files of the package in pass. It reads no function body, so it also serves a dependency.
func NewPackage(pass *analysis.Pass, settings *config.Settings) *Package {
	p := &Package{Pass: pass, Settings: settings, functionsByID: map[string]*FuncInfo{}}
	if pass.Module != nil {
		p.Module = pass.Module.Path
	}
	p.Dir, _ = p.FindRelativeDir(pass.Pkg.Path())
	p.Files = listFiles(pass)
	return p
}

// FindRelativeDir returns the directory of importPath below the module root, and whether it is in this module.
func (p *Package) FindRelativeDir(importPath string) (string, bool) {
	if importPath == p.Module {
		return ".", true
	}
	return strings.CutPrefix(importPath, p.Module+"/")
}

// IsMain reports whether this is a main package.
func (p *Package) IsMain() bool { return p.Pass.Pkg.Name() == "main" }

// NoteLimit records that the analysis of fn stopped at a bound.
func (p *Package) NoteLimit(fn *FuncInfo, reason string) { p.addLimit(Limit{Func: fn, Reason: reason}) }

// NoteCallGraphLimit is NoteLimit for a bound on following the calls of fn.
func (p *Package) NoteCallGraphLimit(fn *FuncInfo, reason string) {
	p.addLimit(Limit{fn, reason, true})
}

func (p *Package) addLimit(limit Limit) {
	if !slices.Contains(p.Limits, limit) {
		p.Limits = append(p.Limits, limit)
	}
}

// ListTypes lists the types that the package declares outside its tests.
func (p *Package) ListTypes() []*types.TypeName {
	var declarations []*types.TypeName
	for _, file := range p.Files {
		declarations = append(declarations, p.ListTypesIn(file)...)
	}
	return declarations
}

// ListTypesIn lists the types that file declares, without aliases.
func (p *Package) ListTypesIn(file *File) []*types.TypeName {
	var declarations []*types.TypeName
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.TYPE {
			continue
		}
		for _, spec := range group.Specs {
			declared, ok := p.Pass.Pkg.Scope().Lookup(spec.(*ast.TypeSpec).Name.Name).(*types.TypeName)
			if ok && !declared.IsAlias() {
				declarations = append(declarations, declared)
			}
		}
	}
	return declarations
}

// ComparePositions orders positions by file name and then offset, since drivers parse files in any order.
func ComparePositions(fset *token.FileSet, a, b token.Pos) int {
	x, y := fset.Position(a), fset.Position(b)
	return cmp.Or(cmp.Compare(x.Filename, y.Filename), cmp.Compare(x.Offset, y.Offset))
}
