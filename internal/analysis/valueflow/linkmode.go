package valueflow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// linkMode leaves to the linker what only a whole program shows.
type linkMode struct {
	// base supplies the summaries of the functions that the linker does not execute.
	base       *Evaluator
	isExecuted func(ssa.CallInstruction) bool
}

// NewLinkEvaluator returns an Evaluator whose terms are input to the linker. The result of a call for which isExecuted
// is true is an OpResult, a new component is an OpAlloc, and the writes for which IsHeapWrite is true are not applied.
func (e *Evaluator) NewLinkEvaluator(isExecuted func(ssa.CallInstruction) bool) *Evaluator {
	linked := newEvaluator(e.Index)
	linked.linkMode = &linkMode{base: e, isExecuted: isExecuted}
	return linked
}

// newLinkLeaf returns leaf at site. Number tells the leaves of different sites apart.
func newLinkLeaf(leaf term.Term, site *ref.Site) *term.Term {
	leaf.Number, leaf.Definition, leaf.Site, leaf.Operand = float64(site.Index), site, site, term.NoOperand
	return term.New(leaf)
}

func (x *Index) markComponentVar(reference *ref.Var, variable *types.Var) {
	t := variable.Type()
	reference.IsInComponent = true
	if !typesutil.HasUnderlying[*types.Struct](t) {
		return
	}
	reference.IsLibraryStruct = typesutil.IsLibraryType(t)
	if x.callees.IsComponent(t) {
		reference.ComponentType = x.callees.GetTypeRef(t)
	}
}

// IsHeapWrite reports whether write, to a path from root, changes a component or a package-level variable.
func (x *Index) IsHeapWrite(root ssa.Value, write *Write) bool {
	isComponentField := func(field *FieldRef) bool { return field.Selector.Var != nil && field.Selector.Var.IsInComponent }
	if ssautil.Is[*ssa.Global](root) || slices.ContainsFunc(write.Fields, isComponentField) {
		return true
	}
	if call, ok := write.Instr.(ssa.CallInstruction); ok {
		return x.callees.IsComponent(ssautil.StripConversions(ssautil.ListArguments(call.Common())[write.ArgIndex]).Type())
	}
	// A store of a whole struct copies one component into another.
	return !write.AddsElement && !typesutil.IsPointer(write.Value.Type()) && x.callees.IsComponent(write.Value.Type())
}

// EvaluateWrite returns what write stores. For a call, that is what it makes of the value that it receives.
func (e *Evaluator) EvaluateWrite(write *Write) *term.Term {
	call, ok := write.Instr.(ssa.CallInstruction)
	if !ok {
		return e.EvaluateOperand(write.Value, write.Instr, 1)
	}
	return e.evaluateArgumentAfterCall(call, write.ArgIndex, e.Evaluate(ssautil.ListArguments(call.Common())[write.ArgIndex]))
}

// ListHeapWrites maps each instruction to its writes for which IsHeapWrite is true.
func (x *Index) ListHeapWrites() map[ssa.Instruction][]RootedWrite {
	writes := map[ssa.Instruction][]RootedWrite{}
	for _, root := range x.roots {
		for _, write := range x.writes[root] {
			if x.IsHeapWrite(root, write) {
				writes[write.Instr] = append(writes[write.Instr], RootedWrite{root, write})
			}
		}
	}
	return writes
}

// RootedWrite is a write with the root of its access path.
type RootedWrite struct {
	Root ssa.Value
	*Write
}
