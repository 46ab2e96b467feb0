package effects

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// scanDecision returns the features by which instr decides whether an operation has failed, or may be repeated.
func (f *featureScanner) scanDecision(instr ssa.Instruction) catalog.EffectSet {
	switch {
	case f.selectsOwnError(instr), f.writesConditionally(instr):
		return catalog.MayCompareAndSwap
	case f.failsOnDecodedValue(instr):
		return catalog.ChecksDecodedResult
	}
	return 0
}

// selectsOwnError reports whether instr tests an error for a sentinel or a type that may stand for a lost race.
func (f *featureScanner) selectsOwnError(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.BinOp:
		return typesutil.IsError(instr.X.Type()) && (f.mayMeanConflict(findSentinel(instr.X)) || f.mayMeanConflict(findSentinel(instr.Y)))
	case *ssa.TypeAssert:
		return typesutil.IsError(instr.X.Type()) && f.mayMeanConflict(findErrorType(instr.AssertedType))
	case *ssa.Call:
		if symbol := f.callees.FindCallee(instr.Common()); symbol == nil || !symbol.Spec.Is(catalog.TestsError) {
			return false
		}
		if results := instr.Call.Signature().Results(); results.Len() == 2 {
			return f.mayMeanConflict(findErrorType(results.At(0).Type()))
		}
		target := ssautil.StripConversions(instr.Call.Args[len(instr.Call.Args)-1])
		return f.mayMeanConflict(findSentinel(target)) || f.mayMeanConflict(findErrorType(typesutil.Deref(target.Type())))
	}
	return false
}

// findSentinel returns the package-level variable that v loads, or nil.
func findSentinel(v ssa.Value) types.Object {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		if global, ok := load.X.(*ssa.Global); ok {
			return global.Object()
		}
	}
	return nil
}

func findErrorType(t types.Type) types.Object {
	if declared := typesutil.FindTypeName(t); declared != nil {
		return declared
	}
	return nil
}

// mayMeanConflict reports whether nothing is known about the meaning of a sentinel or an error type, which may be nil.
func (f *featureScanner) mayMeanConflict(declared types.Object) bool {
	if declared == nil || declared.Pkg() == nil {
		return false
	}
	importPath := declared.Pkg().Path()
	isKnownLibrary := f.callees.IsStandardPackage(importPath) || catalog.HasLibrary(importPath) || catalog.LookupPackageEffects(importPath) != 0
	return !isKnownLibrary && !catalog.NotFound.MatchString(declared.Name())
}

// writesConditionally reports whether instr learns if a write took effect, or passes a database what the function has read from it.
func (f *featureScanner) writesConditionally(instr ssa.Instruction) bool {
	if field, ok := instr.(*ssa.FieldAddr); ok {
		owner := typesutil.FindTypeName(field.X.Type())
		isDatabaseResult := owner != nil && catalog.LookupPackageEffects(typesutil.GetPackagePath(owner)) == catalog.DatabaseAccess
		return isDatabaseResult && catalog.ConditionalWrite.MatchString(f.values.GetFieldRef(field.X.Type(), field.Field).Name)
	}
	call, ok := instr.(*ssa.Call)
	if !ok || !f.accessesDatabase(call) {
		return false
	}
	symbol, args := f.callees.FindCallee(call.Common()), ssautil.ListArguments(call.Common())
	if symbol.IsMethod() {
		args = args[1:]
	}
	return catalog.ConditionalWrite.MatchString(symbol.Func.Name()) || slices.ContainsFunc(args, func(arg ssa.Value) bool {
		// A transaction or a result set is no data.
		isHandle := typesutil.IsLibraryType(arg.Type()) || typesutil.IsContext(arg.Type())
		return !isHandle && f.values.AnyInBackwardSlice(arg, func(source ssa.Value) bool { return f.isReadBefore(source, call) })
	})
}

// isReadBefore reports whether v is the result of a database call other than write, or a variable that one fills.
func (f *featureScanner) isReadBefore(v ssa.Value, write *ssa.Call) bool {
	isRead := func(instr any) bool {
		read, ok := instr.(*ssa.Call)
		return ok && read != write && f.accessesDatabase(read)
	}
	return isRead(v) || slices.ContainsFunc(f.values.ListWrites(v), func(fill *valueflow.Write) bool {
		return isRead(fill.Instr) && fill.Instr.Parent() == write.Parent() && f.source.Graph.Dominates(fill.Instr, write)
	})
}

func (f *featureScanner) accessesDatabase(call *ssa.Call) bool {
	symbol := f.callees.FindCallee(call.Common())
	return symbol != nil && symbol.Effects.Has(catalog.DatabaseAccess)
}

// failsOnDecodedValue reports whether instr returns an error because of what a callee stored in a variable of the function.
func (f *featureScanner) failsOnDecodedValue(instr ssa.Instruction) bool {
	ret, ok := instr.(*ssa.Return)
	if !ok || !typesutil.ReturnsError(ret.Parent().Signature) || f.values.Evaluate(ret.Results[len(ret.Results)-1]).IsZero() {
		return false
	}
	if check, ok := ret.Results[len(ret.Results)-1].(*ssa.Call); ok && check.Call.Signature().Recv() != nil && f.isDecodedBefore(ssautil.ListArguments(check.Common())[0], check) {
		return true
	}
	// A disjunction of tests enters the block on several edges.
	return slices.ContainsFunc(ret.Block().Preds, func(predecessor *ssa.BasicBlock) bool {
		condition := ssautil.FindEdgeCondition(predecessor, ret.Block())
		if tested, _ := condition.MatchNilTest(); condition.Test == nil || tested != nil && typesutil.IsError(tested.Type()) {
			return false
		}
		return f.isDecodedBefore(condition.Test, ret)
	})
}

// isDecodedBefore reports whether v is computed from a local variable that a call with an error result fills before user.
func (f *featureScanner) isDecodedBefore(v ssa.Value, user ssa.Instruction) bool {
	return f.values.AnyInBackwardSlice(v, func(source ssa.Value) bool {
		return ssautil.Is[*ssa.Alloc](source) && slices.ContainsFunc(f.values.ListWrites(source), func(write *valueflow.Write) bool {
			decode, ok := write.Instr.(*ssa.Call)
			return ok && decode != user && decode.Parent() == user.Parent() && typesutil.ReturnsError(decode.Call.Signature()) && f.source.Graph.Dominates(decode, user)
		})
	})
}
