package simulate

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// evaluate returns the abstract value of v on one path.
func (in *interpreter) evaluate(v ssa.Value, state pathState) abstractValue {
	if value, ok := state.values[v]; ok {
		return value
	}
	if !in.takeStep() {
		return indeterminate
	}
	// An attempt that runs in a goroutine reports its error through a channel.
	if ssautil.Is[*ssa.Go](in.attempt) && typesutil.IsError(v.Type()) && in.isReceived(v) {
		return in.getAssumedError()
	}
	switch v := v.(type) {
	case *ssa.Const:
		if !typesutil.IsPointer(v.Type()) && isOutcomeStruct(v.Type()) {
			return in.newZeroStruct(v.Type())
		}
		return evaluateConstant(v)
	case *ssa.MakeInterface:
		if !typesutil.IsError(v.Type()) {
			return in.evaluate(v.X, state)
		}
		return in.evaluateErrorConversion(v.X, state)
	case *ssa.Alloc:
		return in.evaluateAlloc(v)
	case *ssa.Convert, *ssa.ChangeType, *ssa.ChangeInterface:
		return in.evaluate(ssautil.StripConversions(v), state)
	case *ssa.UnOp:
		return in.evaluateUnary(v, state)
	case *ssa.Field:
		return in.evaluateField(v.X, v.Field, state)
	case *ssa.BinOp:
		return evaluateBinary(v.Op, in.evaluate(v.X, state), in.evaluate(v.Y, state))
	case *ssa.Lookup:
		if v.CommaOk || !typesutil.IsBasic(v.Type(), types.IsBoolean) {
			return propagateTaint(in.evaluate(v.Index, state))
		}
		return in.evaluateMembership(v.X, in.evaluate(v.Index, state))
	case *ssa.TypeAssert:
		return in.evaluateTypeAssertion(in.evaluate(v.X, state), v.AssertedType, 0)
	case *ssa.Call:
		return in.evaluateCall(v, 0, state)
	case *ssa.Extract:
		return in.evaluateExtract(v, state)
	}
	return independent
}

func (in *interpreter) evaluateExtract(v *ssa.Extract, state pathState) abstractValue {
	switch tuple := v.Tuple.(type) {
	case *ssa.Call:
		return in.evaluateCall(tuple, v.Index, state)
	case *ssa.TypeAssert:
		return in.evaluateTypeAssertion(in.evaluate(tuple.X, state), tuple.AssertedType, v.Index)
	case *ssa.Lookup:
		if isFound := v.Index == 1; isFound {
			return in.evaluateMembership(tuple.X, in.evaluate(tuple.Index, state))
		}
	}
	return in.evaluate(v.Tuple, state)
}

// isReceived reports whether v, or the struct that it is a field of, comes from a channel.
func (in *interpreter) isReceived(v ssa.Value) bool {
	root := in.values.ComputeAccessPath(v).Root
	if extract, ok := root.(*ssa.Extract); ok {
		root = extract.Tuple
	}
	if isAssignedOnce := ssautil.Is[*ssa.Alloc](root) && len(in.values.ListWrites(root)) == 1; isAssignedOnce {
		return in.values.AnyInBackwardSlice(root, ssautil.IsReceive)
	}
	return ssautil.IsReceive(root)
}

func (in *interpreter) evaluateUnary(v *ssa.UnOp, state pathState) abstractValue {
	if v.Op == token.NOT {
		operand := in.evaluate(v.X, state)
		if operand.kind == summary.IntegerValue {
			return newBoolean(operand.number == 0, operand.dependsOnInput)
		}
		return operand
	}
	if stored, ok := state.values[v.X]; ok {
		return stored
	}
	if isLoad := v.Op == token.MUL; !isLoad {
		return independent
	}
	switch address := v.X.(type) {
	case *ssa.FieldAddr:
		return in.evaluateField(address.X, address.Field, state)
	case *ssa.Global:
		return evaluateGlobal(address)
	case *ssa.Alloc:
		if !typesutil.IsPointer(v.Type()) {
			return in.evaluateAlloc(address)
		}
	}
	return independent
}
