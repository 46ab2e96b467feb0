package source

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
)

// FuncInfo is a function with its summary.
type FuncInfo struct {
	// SSA and Ref are nil for a function of another package.
	SSA *ssa.Function
	Ref *ref.Func
	// Summary is complete for a function of another package. For a local one, each stage fills in its part
	// on demand, so read that part through the stage.
	Summary *summary.Func
	// Callers are the static calls of a declared function, and Uses the instructions that take it as a value.
	Callers []ssa.CallInstruction
	Uses    []ssa.Instruction
	// Closure is the instruction that creates a closure with free variables.
	Closure *ssa.MakeClosure
}

// IsLocal reports whether f is a function of the package under analysis. It accepts nil.
func (f *FuncInfo) IsLocal() bool { return f != nil && f.SSA != nil }

// IsImported reports whether f is a function of another package. It accepts nil.
func (f *FuncInfo) IsImported() bool { return f != nil && f.SSA == nil }

// NewTerm returns f as a function value. Receiver holds its bound receiver, if any.
func (f *FuncInfo) NewTerm(receiver ...*term.Term) *term.Term {
	return term.New(term.Term{Op: term.OpFunc, Name: f.Summary.Owner, Body: f.Summary.ID, Symbol: f.Summary.Owner, Func: f.Ref, Args: receiver})
}

// GetFunc returns the FuncInfo of an analyzed function, or nil.
func (p *Package) GetFunc(fn *ssa.Function) *FuncInfo { return p.functions[fn] }

// GetFuncByRef returns the FuncInfo of a local reference, or nil for nil.
func (p *Package) GetFuncByRef(reference *ref.Func) *FuncInfo {
	if reference == nil {
		return nil
	}
	return p.Functions[reference.Index]
}

// FindBody returns the function behind an OpFunc term, or nil.
func (p *Package) FindBody(function *term.Term) *FuncInfo {
	if function.Op != term.OpFunc || function.Body == "" {
		return nil
	}
	return p.FindFuncByID(function.Body)
}

// FindFuncByID returns the local or already imported function whose summary has the given ID, or nil.
func (p *Package) FindFuncByID(id string) *FuncInfo { return p.functionsByID[id] }

// FindDeclaredFunc returns the body of a local function or the summary of an imported one, or nil.
func (p *Package) FindDeclaredFunc(fn *types.Func) *FuncInfo {
	if fn.Pkg() == p.Pass.Pkg {
		return p.functions[p.program.FuncValue(fn)]
	}
	return p.ImportSummary(fn)
}

// ImportSummary reads the fact on a function or variable of another package. It returns nil if there is none.
func (p *Package) ImportSummary(object types.Object) *FuncInfo {
	var fact summary.Fact
	if !p.Pass.ImportObjectFact(object, &fact) {
		return nil
	}
	for _, imported := range fact.Funcs {
		if p.functionsByID[imported.ID] == nil {
			p.functionsByID[imported.ID] = &FuncInfo{Summary: imported}
		}
	}
	return p.functionsByID[fact.Funcs[0].ID]
}

// FindClosure returns the instruction that creates the closure fn, or nil.
func (p *Package) FindClosure(fn *ssa.Function) *ssa.MakeClosure {
	if info := p.functions[fn]; info != nil {
		return info.Closure
	}
	return nil
}

// LiftTo returns instr if it is in fn, or else the instruction in fn that creates a closure around it, or nil.
func (p *Package) LiftTo(fn *ssa.Function, instr ssa.Instruction) ssa.Instruction {
	for instr != nil && instr.Parent() != fn {
		closure := p.FindClosure(instr.Parent())
		if closure == nil {
			return nil
		}
		instr = closure
	}
	return instr
}

// CompareInstructions orders instructions as they run, as far as that is fixed: a function comes before its closures.
func (p *Package) CompareInstructions(a, b ssa.Instruction) int {
	if a.Parent() != b.Parent() {
		return p.functions[a.Parent()].Ref.Index - p.functions[b.Parent()].Ref.Index
	}
	return p.Graph.Compare(a, b)
}

// IsExposed reports whether another package can call the local function fn.
func (p *Package) IsExposed(fn *FuncInfo) bool {
	// No package imports main, but it can pass its methods out through interfaces.
	isReachable := !p.IsMain() || fn.Ref.HasReceiver
	return fn.Ref.Parent == nil && token.IsExported(fn.Ref.Name) && isReachable
}

// HasOnlyStaticCallers reports whether fn is called, and fn.Callers are all its calls.
func (p *Package) HasOnlyStaticCallers(fn *FuncInfo) bool {
	return len(fn.Callers) > 0 && len(fn.Uses) == 0 && !p.IsExposed(fn)
}

// FindSoleCaller returns the function with the only call of fn, or nil. Fn can be inlined there.
func (p *Package) FindSoleCaller(fn *FuncInfo) *FuncInfo {
	if len(fn.Callers) != 1 || !p.HasOnlyStaticCallers(fn) {
		return nil
	}
	return p.GetFunc(fn.Callers[0].Parent())
}

// IsMainFunc reports whether fn is the program's main function.
func (p *Package) IsMainFunc(fn *ssa.Function) bool {
	return p.IsMain() && fn.Name() == "main" && fn.Parent() == nil && fn.Signature.Recv() == nil
}
