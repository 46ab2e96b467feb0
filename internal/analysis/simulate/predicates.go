package simulate

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// evaluateMembership reports whether the set or slice table contains key.
func (in *interpreter) evaluateMembership(table ssa.Value, key abstractValue) abstractValue {
	if key.kind != summary.IntegerValue || !key.dependsOnInput {
		return propagateTaint(key)
	}
	if members, ok := in.listConstantMembers(table); ok {
		return newBoolean(slices.Contains(members, key.number), true)
	}
	return in.assumePredicate(in.getVariableName(table))
}

// listConstantMembers lists the elements of a slice literal or the keys of a set literal, which a package-level variable may hold.
func (s *Simulator) listConstantMembers(table ssa.Value) (members []int64, ok bool) {
	if global, isGlobal := s.values.ComputeAccessPath(table).Root.(*ssa.Global); isGlobal {
		writes := s.values.ListWrites(global)
		if len(writes) != 1 || !writes[0].ReplacesWhole() {
			return nil, false
		}
		table = writes[0].Value
	}
	if slice, isSlice := table.(*ssa.Slice); isSlice {
		table = slice.X
	}
	if !ssautil.Is[*ssa.Alloc](table) && !ssautil.Is[*ssa.MakeMap](table) {
		return nil, false
	}
	for _, write := range s.values.ListWrites(table) {
		member := write.Value
		if update, isUpdate := write.Instr.(*ssa.MapUpdate); isUpdate {
			if isTrue, _ := ssautil.GetConstantNumber(update.Value); typesutil.IsBasic(update.Value.Type(), types.IsBoolean) && isTrue == 0 {
				return nil, false
			}
			member = update.Key
		}
		number, isConstant := ssautil.GetConstantNumber(member)
		if !isConstant {
			return nil, false
		}
		members = append(members, int64(number))
	}
	return members, len(members) > 0
}

// evaluateOpaqueClassifier returns the boolean or integer result of call, which has no visible code and receives the outcome in args.
func (in *interpreter) evaluateOpaqueClassifier(call *ssa.Call, result types.Type, args []abstractValue) abstractValue {
	name := in.getVariableName(call.Call.Value)
	if symbol := in.callees.FindCallee(call.Common()); symbol != nil {
		name = symbol.Func.Name()
	}
	isBoolean := typesutil.IsBasic(result, types.IsBoolean)
	receivesOnlyNilError := !in.hasFailure() && !in.receivesResponse(call) && !slices.ContainsFunc(args, abstractValue.mayCarryFailure)
	switch {
	case receivesOnlyNilError:
		// A nil error is in no class of errors, and has the code zero.
		return newBoolean(isBoolean && catalog.SuccessPredicateName.MatchString(name), true)
	case isBoolean:
		return in.assumePredicate(name)
	}
	return indeterminate
}

// assumePredicate returns what a predicate or table with no visible code says about the input, as far as its name shows that.
func (in *interpreter) assumePredicate(name string) abstractValue {
	switch {
	case !in.isSuccess():
	case catalog.RetryPredicateName.MatchString(name):
		return newBoolean(false, true)
	case catalog.SuccessPredicateName.MatchString(name):
		return newBoolean(true, true)
	}
	return indeterminate
}

// getVariableName returns the name of the field, variable or parameter that holds v.
func (s *Simulator) getVariableName(v ssa.Value) string {
	path := s.values.ComputeAccessPath(v)
	if len(path.Fields) > 0 {
		return path.Fields[len(path.Fields)-1].Name
	}
	return path.Root.Name()
}

// receivesResponse reports whether an argument of call is the response to which the input applies.
func (in *interpreter) receivesResponse(call *ssa.Call) bool {
	return slices.ContainsFunc(ssautil.ListArguments(call.Common()), func(arg ssa.Value) bool {
		return typesutil.IsResponse(arg.Type()) && !in.isOtherResponse(arg)
	})
}

// SimulateCallback says whether a retry library repeats callback after its outbound call has had the outcome input.
// The library repeats the errors of the kinds in retriedKinds for which each of predicates is true.
func (s *Simulator) SimulateCallback(callback *source.FuncInfo, predicates []*source.FuncInfo, retriedKinds []summary.ValueKind, input Input) summary.Tristate {
	if !callback.IsLocal() || !typesutil.ReturnsError(callback.SSA.Signature) {
		return summary.Unknown
	}
	err := s.simulateCall(query{fn: callback, Input: input, isInsideAttempt: true, resultIndex: getLastResultIndex(callback)}, nil)
	switch {
	case !err.dependsOnInput || err.kind != summary.NilValue && !err.kind.IsError():
		return summary.Unknown
	case !slices.Contains(retriedKinds, err.kind):
		return summary.No
	}
	repeats := summary.Yes
	for _, predicate := range predicates {
		if result, ok := s.evaluatePredicate(predicate, input, err); !ok {
			repeats = summary.Unknown
		} else if !result {
			return summary.No
		}
	}
	return repeats
}

// EvaluatePredicate returns the first result of fn, a boolean, when its error parameters hold input.Failure.
// It reports false for ok if fn is not local, or if its paths do not agree on a result.
func (s *Simulator) EvaluatePredicate(fn *source.FuncInfo, input Input) (result, ok bool) {
	return s.evaluatePredicate(fn, input, abstractValue{kind: input.Failure, dependsOnInput: true, origin: errorOrigin{isTransport: input.IsTransportError}})
}

func (s *Simulator) evaluatePredicate(fn *source.FuncInfo, input Input, err abstractValue) (result, ok bool) {
	if !fn.IsLocal() {
		return false, false
	}
	args := term.Map(fn.SSA.Params, func(param *ssa.Parameter) abstractValue {
		switch {
		case typesutil.IsError(param.Type()):
			return err
		case typesutil.IsResponse(param.Type()) && input.IsTransportError:
			return newTainted(summary.NilValue)
		}
		return independent
	})
	value := s.simulateCall(query{fn: fn, Input: input}, args)
	return value.number != 0, value.kind == summary.IntegerValue
}
