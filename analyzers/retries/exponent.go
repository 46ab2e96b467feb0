package retries

import (
	"go/token"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// computeMaxExponent returns the largest value of v, which may be infinite, if v counts the iterations of a loop that waits.
func computeMaxExponent(code *model.Code, v ssa.Value, depth int) (largest float64, ok bool) {
	counters := listCounterValues(code, v)
	for _, counter := range counters {
		if loop := findCountedLoop(code, counter); loop != nil {
			return computeMaxCount(code, loop, counters)
		}
	}
	if depth == 0 || slices.ContainsFunc(counters, func(counter ssa.Value) bool { return len(listComparisons(counter)) > 0 }) {
		return 0, false
	}
	for _, counter := range counters {
		if field := findLoadedField(code, counter); field != nil && isUnlimitedCounter(code, field) {
			return math.Inf(1), true
		}
		param, isParam := counter.(*ssa.Parameter)
		if !isParam {
			continue
		}
		index := slices.Index(param.Parent().Params, param)
		for _, call := range code.Source.GetFunc(param.Parent()).Callers {
			if args := call.Common().Args; index < len(args) {
				if exponent, isKnown := computeMaxExponent(code, args[index], depth-1); isKnown {
					largest, ok = max(largest, exponent), true
				}
			}
		}
	}
	return largest, ok
}

// listCounterValues lists v and the values, up to parameters and fields, that it is computed from by conversions, φ-nodes and constant offsets.
// It returns nil if anything else, such as min, takes part.
func listCounterValues(code *model.Code, v ssa.Value) []ssa.Value {
	var counters []ssa.Value
	isComputed := code.Values.WalkOperands(v, func(operand ssa.Value) ssautil.Action {
		switch operand := operand.(type) {
		case *ssa.Const:
			return ssautil.Skip
		case *ssa.UnOp:
			if findLoadedField(code, operand) == nil {
				return ssautil.Stop
			}
			counters = append(counters, operand)
			return ssautil.Skip
		case *ssa.Phi, *ssa.Parameter, *ssa.Convert, *ssa.ChangeType:
		case *ssa.BinOp:
			if operand.Op != token.ADD && operand.Op != token.SUB || !ssautil.Is[*ssa.Const](operand.Y) {
				return ssautil.Stop
			}
		default:
			return ssautil.Stop
		}
		counters = append(counters, operand)
		return ssautil.Follow
	})
	if isComputed {
		return nil
	}
	return counters
}

// findCountedLoop returns the waiting loop that increments counter, or nil.
func findCountedLoop(code *model.Code, counter ssa.Value) *retryloop.Loop {
	for _, loop := range code.Loops.ListLoops(code.Source.GetFunc(counter.Parent())) {
		_, next := loop.ListIncoming(counter)
		isIncremented := slices.ContainsFunc(next, func(incoming ssa.Value) bool {
			return slices.ContainsFunc(listCounterValues(code, incoming), func(v ssa.Value) bool {
				sum, ok := v.(*ssa.BinOp)
				return ok && sum.Op == token.ADD
			})
		})
		if isIncremented && loop.EffectSet.Has(catalog.Waits) {
			return loop
		}
	}
	return nil
}

// computeMaxCount returns the largest value that counters, which count the iterations of loop, certainly can reach.
func computeMaxCount(code *model.Code, loop *retryloop.Loop, counters []ssa.Value) (float64, bool) {
	exits := loop.ListExits()
	isClamped := slices.ContainsFunc(counters, func(counter ssa.Value) bool {
		return slices.ContainsFunc(listComparisons(counter), func(test *ssa.BinOp) bool {
			isFirstAttemptTest := ssautil.IsZeroConstant(test.Y)
			return !isFirstAttemptTest && !slices.ContainsFunc(exits, func(exit ssautil.Condition) bool { return exit.Test == test })
		})
	})
	if isClamped || hasDeadline(code, loop) {
		return 0, false
	}
	if code.Loops.IsUnlimited(loop) {
		return math.Inf(1), true
	}
	// The counter may start at zero, and the last attempt has no delay.
	const attemptsWithoutGrowth = 2
	attempts, isConstant := code.Loops.CountAttempts(loop)
	return attempts - attemptsWithoutGrowth, isConstant
}

// hasDeadline reports whether the context that ends loop has a deadline.
func hasDeadline(code *model.Code, loop *retryloop.Loop) bool {
	return len(code.Describer.ListSignalDeadlines(code.Loops.EvaluateStopSignal(loop))) > 0
}

func listComparisons(v ssa.Value) []*ssa.BinOp {
	var comparisons []*ssa.BinOp
	for _, user := range ssautil.ListReferrers(v) {
		if operation, ok := user.(*ssa.BinOp); ok && ssautil.IsComparison(operation.Op) {
			comparisons = append(comparisons, operation)
		}
	}
	return comparisons
}

// findLoadedField returns the field that v loads, or nil.
func findLoadedField(code *model.Code, v ssa.Value) *types.Var {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		if address, ok := load.X.(*ssa.FieldAddr); ok {
			return code.Values.GetFieldRef(address.X.Type(), address.Field).Var
		}
	}
	return nil
}

// isUnlimitedCounter reports whether an unlimited, waiting loop increments field, directly or through helpers,
// and the package never compares it.
func isUnlimitedCounter(code *model.Code, field *types.Var) bool {
	if field.Exported() || isFieldCompared(code, field) {
		return false
	}
	writes := code.Values.ListVariableWrites(field)
	isComputed := func(write *valueflow.Write) bool {
		return write.Value == nil || !ssautil.Is[*ssa.Const](write.Value) && listCounterValues(code, write.Value) == nil
	}
	return !slices.ContainsFunc(writes, isComputed) && slices.ContainsFunc(writes, func(write *valueflow.Write) bool {
		store, isStore := write.Instr.(*ssa.Store)
		if sum, ok := write.Value.(*ssa.BinOp); !ok || !isStore || sum.Op != token.ADD {
			return false
		}
		return repeatsWithoutLimit(code, store, store.Addr, maxCounterDepth)
	})
}

// repeatsWithoutLimit reports whether an unlimited, waiting loop, at most depth calls away, runs instr on the same owner each time.
func repeatsWithoutLimit(code *model.Code, instr ssa.Instruction, owner ssa.Value, depth int) bool {
	root := code.Values.ComputeAccessPath(owner).Root
	creation, isCreated := root.(ssa.Instruction)
	if loop := code.Loops.FindLoop(instr); loop != nil && loop.EffectSet.Has(catalog.Waits) && code.Loops.IsUnlimited(loop) && !hasDeadline(code, loop) {
		return !isCreated || !loop.Contains(creation.Block())
	}
	// An owner that the helper creates has a new counter in each call.
	if depth == 0 || isCreated && creation.Parent() == instr.Parent() {
		return false
	}
	return slices.ContainsFunc(code.Source.GetFunc(instr.Parent()).Callers, func(call ssa.CallInstruction) bool {
		passed := owner
		if param, isParam := root.(*ssa.Parameter); isParam && param.Parent() == instr.Parent() {
			index := slices.Index(param.Parent().Params, param)
			if index >= len(call.Common().Args) {
				return false
			}
			passed = call.Common().Args[index]
		}
		return repeatsWithoutLimit(code, call, passed, depth-1)
	})
}

// isFieldCompared reports whether the package compares field, or its increment, with something other than zero.
func isFieldCompared(code *model.Code, field *types.Var) bool {
	for _, fn := range code.Source.Functions {
		for instr := range ssautil.Instructions(fn.SSA) {
			test, ok := instr.(*ssa.BinOp)
			if ok && ssautil.IsComparison(test.Op) && !ssautil.IsZeroConstant(test.Y) &&
				slices.ContainsFunc(slices.Concat(listCounterValues(code, test.X), listCounterValues(code, test.Y)),
					func(v ssa.Value) bool { return findLoadedField(code, v) == field }) {
				return true
			}
		}
	}
	return false
}
