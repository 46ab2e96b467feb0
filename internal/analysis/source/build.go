package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// Build builds SSA for the functions for which isAnalyzed is true, and indexes their callers and closures.
func (p *Package) Build(isAnalyzed func(*File, *ast.FuncDecl) bool) {
	p.Graph, p.references = ssautil.NewGraph(), newReferences()
	p.functions, p.enclosingNodes = map[*ssa.Function]*FuncInfo{}, map[token.Pos][]ast.Node{}
	p.listImports()
	p.program = ssa.NewProgram(p.Pass.Fset, 0)
	p.createImportedPackages()

	files, info, declarations := p.pruneBodies(isAnalyzed)
	pkg := p.program.CreatePackage(p.Pass.Pkg, files, info, false)
	pkg.Build()

	type namedFunction struct {
		id string
		fn *ssa.Function
	}
	var functions []namedFunction
	for _, decl := range declarations {
		if fn := p.program.FuncValue(info.Defs[decl.Name].(*types.Func)); fn != nil && len(fn.Blocks) > 0 {
			functions = append(functions, namedFunction{fn.String(), fn})
		}
	}
	slices.SortStableFunc(functions, func(a, b namedFunction) int { return strings.Compare(a.id, b.id) })
	p.addFunction(pkg.Func("init"), nil)
	for _, function := range functions {
		p.addFunction(function.fn, nil)
	}
	for _, function := range p.Functions {
		p.indexReferences(function.SSA)
	}
}

func (p *Package) listImports() {
	for _, file := range p.Files {
		for _, spec := range file.Imports {
			if name := p.Pass.TypesInfo.PkgNameOf(spec); name != nil && !slices.Contains(p.Imports, name.Imported()) {
				p.Imports = append(p.Imports, name.Imported())
			}
		}
	}
}

// pruneBodies returns copies of the files without the bodies and initializers that are not analyzed,
// the type information for those copies, and the functions that keep their bodies.
func (p *Package) pruneBodies(isAnalyzed func(*File, *ast.FuncDecl) bool) ([]*ast.File, *types.Info, []*ast.FuncDecl) {
	info := *p.Pass.TypesInfo
	info.FileVersions = map[*ast.File]string{}
	var files []*ast.File
	var analyzed []*ast.FuncDecl
	for _, file := range p.Files {
		pruned := *file.File
		pruned.Decls = slices.Clone(file.Decls)
		for i, decl := range pruned.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			switch {
			case !ok || fn.Body == nil:
			case isAnalyzed(file, fn):
				analyzed = append(analyzed, fn)
			default:
				bodiless := *fn
				bodiless.Body = nil
				pruned.Decls[i] = &bodiless
			}
		}
		files, info.FileVersions[&pruned] = append(files, &pruned), p.Pass.TypesInfo.FileVersions[file.File]
	}
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(initializer *types.Initializer) bool {
		file := p.FindFile(initializer.Rhs.Pos())
		return file == nil || file.Generator != nil
	})
	return files, &info, analyzed
}

// createImportedPackages gives SSA only the imported functions and variables that the package names.
// Creating every member of every import takes as long as building the package.
func (p *Package) createImportedPackages() {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	names, isListed := map[*types.Package][]*ast.Ident{}, map[types.Object]bool{}
	for name, object := range p.Pass.TypesInfo.Uses {
		pkg := object.Pkg()
		isImported := pkg != nil && pkg != p.Pass.Pkg && pkg != types.Unsafe
		if isImported && object.Parent() == pkg.Scope() && !isListed[object] {
			names[pkg], info.Defs[name], isListed[object] = append(names[pkg], name), object, true
		}
	}
	for _, imported := range p.Pass.Pkg.Imports() {
		// SSA creates a member for whatever the names of a constant declaration define, and reads no syntax for it.
		members := &ast.GenDecl{Tok: token.CONST, Specs: []ast.Spec{&ast.ValueSpec{Names: names[imported]}}}
		p.program.CreatePackage(imported, []*ast.File{{Decls: []ast.Decl{members}}}, info, true)
	}
}

func (p *Package) addFunction(fn *ssa.Function, parent *ref.Func) {
	declared := ssautil.FindOutermost(fn)
	reference := &ref.Func{
		ID: fn.String(), Index: len(p.Functions), Package: p.Pass.Pkg.Path(), Parent: parent, Name: "init", Pos: declared.Pos(),
		HasReceiver: fn.Signature.Recv() != nil, HasFreeVars: len(fn.FreeVars) > 0,
		HasRoundTripSignature: typesutil.HasRoundTripSignature(fn.Signature),
	}
	if object := declared.Object(); object != nil {
		reference.Name = object.Name()
	}
	if receiver := typesutil.FindReceiver(declared.Signature); receiver != nil {
		reference.Receiver, reference.ReceiverPos = receiver.Name(), receiver.Pos()
	}
	info := &FuncInfo{SSA: fn, Ref: reference, Summary: &summary.Func{ID: reference.ID, Owner: reference.ID}}
	p.Functions, p.functions[fn], p.functionsByID[reference.ID] = append(p.Functions, info), info, info
	for _, closure := range fn.AnonFuncs {
		p.addFunction(closure, reference)
	}
}

// indexReferences records the calls, uses and closure creations in fn on the functions that they refer to.
func (p *Package) indexReferences(fn *ssa.Function) {
	var operands []*ssa.Value
	for instr := range ssautil.Instructions(fn) {
		operands = instr.Operands(operands[:0])
		valueOperands := operands
		switch instr := instr.(type) {
		case *ssa.MakeClosure:
			if closure := p.functions[instr.Fn.(*ssa.Function)]; closure != nil {
				closure.Closure = instr
			}
		case ssa.CallInstruction:
			valueOperands = operands[1:]
			if static, ok := instr.Common().Value.(*ssa.Function); ok && static.Object() != nil {
				if callee := p.findLocalFunction(static); callee != nil {
					callee.Callers = append(callee.Callers, instr)
				}
			}
		}
		for _, operand := range valueOperands {
			if value, ok := (*operand).(*ssa.Function); ok {
				if used := p.findLocalFunction(value); used != nil {
					used.Uses = append(used.Uses, instr)
				}
			}
		}
	}
}

// findLocalFunction returns the analyzed function behind fn, which may be an instantiation or a wrapper, or nil.
func (p *Package) findLocalFunction(fn *ssa.Function) *FuncInfo {
	declared, ok := fn.Object().(*types.Func)
	if !ok {
		return p.functions[fn]
	}
	if declared.Pkg() != p.Pass.Pkg {
		return nil
	}
	return p.FindDeclaredFunc(declared.Origin())
}
