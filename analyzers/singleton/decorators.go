package singleton

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// findDecoratorConstruction returns the decorator that instr creates around an adapter, or nil.
// A decorator receives the adapter as an interface that it implements itself, and belongs to the adapter's system.
func (f *adapterFinder) findDecoratorConstruction(instr ssa.Instruction) *adapterConstruction {
	var created types.Type
	var inputs []ssa.Value
	switch instr := instr.(type) {
	case *ssa.Alloc:
		if !typesutil.HasMethods(instr.Type()) || !f.Source.IsAnonymousAlloc(instr) {
			return nil
		}
		created, inputs = instr.Type(), f.listStoredValues(instr)
	case *ssa.Call:
		signature := instr.Call.Signature()
		if signature.Results().Len() == 0 || signature.Recv() != nil {
			return nil
		}
		created, inputs = signature.Results().At(0).Type(), instr.Call.Args
	}
	for _, input := range inputs {
		port, ok := input.Type().Underlying().(*types.Interface)
		if !ok || port.Empty() || typesutil.IsScalar(input.Type()) || !types.Implements(created, port) {
			continue
		}
		if wrapped := f.findOrigin(input); wrapped != nil {
			return &adapterConstruction{instr: instr, adapter: wrapped.adapter, inputs: inputs, wrapped: wrapped}
		}
	}
	return nil
}

// findOrigin returns the construction of the adapter or decorator in v, or nil.
func (f *adapterFinder) findOrigin(v ssa.Value) *adapterConstruction {
	v = ssautil.StripConversions(v)
	origin := v
	if result, ok := v.(*ssa.Extract); ok && result.Index == 0 {
		origin = result.Tuple
	}
	if instr, ok := origin.(ssa.Instruction); ok && !f.isVisiting[instr] {
		f.isVisiting[instr] = true
		defer delete(f.isVisiting, instr)
		if construction := f.findConstruction(instr); construction != nil {
			return construction
		}
	}
	if adapter := f.findAdapter(v.Type()); adapter != nil {
		return &adapterConstruction{adapter: adapter}
	}
	return nil
}
