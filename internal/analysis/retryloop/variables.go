package retryloop

import (
	"go/token"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
)

// ListIncoming returns the values of v in the first and in later iterations, if v is a φ-node of the header of l
// or a parameter of its recursion. Otherwise next is empty.
func (l *Loop) ListIncoming(v ssa.Value) (initial ssa.Value, next []ssa.Value) {
	switch v := v.(type) {
	case *ssa.Phi:
		if v.Block() != l.Header {
			break
		}
		for i, incoming := range v.Edges {
			if l.Contains(l.Header.Preds[i]) {
				next = append(next, incoming)
			} else {
				initial = incoming
			}
		}
	case *ssa.Parameter:
		if index := slices.Index(l.fn.SSA.Params, v); l.form == recursion && index >= 0 {
			for _, args := range l.nextArguments {
				next = append(next, args[index])
			}
			initial = l.findInitialArgument(index)
		}
	}
	return initial, next
}

// findIncoming implements unroll.Evaluator.FindIncoming.
func (l *Loop) findIncoming(variable ssa.Value, iteration int) (ssa.Value, int) {
	if param, ok := variable.(*ssa.Parameter); ok && l.findYieldedValue(param) != nil {
		return l.findYieldedValue(param), iteration
	}
	if l.iterator != nil && variable.Parent() == l.iterator.fn.SSA {
		return l.iterator.findIncoming(variable, iteration)
	}
	switch initial, next := l.ListIncoming(variable); {
	case len(next) == 0 || initial == variable:
		return nil, 0
	case iteration == 0:
		return initial, 0
	default:
		return next[0], iteration - 1
	}
}

// findInitialArgument returns the constant with which every caller starts the recursion l at index, or else that parameter.
func (l *Loop) findInitialArgument(index int) ssa.Value {
	param := l.fn.SSA.Params[index]
	var initial *ssa.Const
	for _, call := range l.fn.Callers {
		args := call.Common().Args
		if len(args) <= index || l.isOnlyInCycle(call.Parent()) {
			continue
		}
		literal, isConstant := args[index].(*ssa.Const)
		if !isConstant || initial != nil && initial.String() != literal.String() {
			return param
		}
		initial = literal
	}
	if initial == nil || hasUnknownCallers(l.fn) {
		return param
	}
	return initial
}

// isOnlyInCycle reports whether caller is the function of the recursion l, or a forwarding function that only its continuations call.
func (l *Loop) isOnlyInCycle(caller *ssa.Function) bool {
	if caller == l.fn.SSA {
		return true
	}
	forwarder := l.source.GetFunc(caller)
	isEntry := func(call ssa.CallInstruction) bool { return !slices.Contains(l.Continuations, ssa.Instruction(call)) }
	return forwarder != nil && len(forwarder.Callers) > 0 && !hasUnknownCallers(forwarder) && !slices.ContainsFunc(forwarder.Callers, isEntry)
}

func hasUnknownCallers(fn *source.FuncInfo) bool {
	return len(fn.Uses) > 0 || token.IsExported(fn.Ref.Name)
}

// isVariable reports whether v is a φ-node or a parameter that can differ between the iterations of l.
func (l *Loop) isVariable(v ssa.Value) bool {
	if param, ok := v.(*ssa.Parameter); ok && l.form != naturalLoop && l.form != recursion {
		return param.Parent() == l.fn.SSA
	}
	_, next := l.ListIncoming(v)
	return slices.ContainsFunc(next, func(incoming ssa.Value) bool { return incoming != v && !isReloadOf(incoming, v) })
}

// isReloadOf reports whether load reads a variable whose only value is v, as for a parameter that a closure captures.
func isReloadOf(load, v ssa.Value) bool {
	operation, ok := load.(*ssa.UnOp)
	if !ok || !ssautil.Is[*ssa.Alloc](operation.X) {
		return false
	}
	return !slices.ContainsFunc(ssautil.ListReferrers(operation.X), func(user ssa.Instruction) bool {
		store, isStore := user.(*ssa.Store)
		return isStore && store.Val != v
	})
}

// inductionVar is a variable that changes by one in each iteration.
type inductionVar struct {
	start ssa.Value
	// step is 1 or -1, and offset is the constant that was added to the variable to get the matched value.
	step, offset float64
}

// findInductionVar matches v against an induction variable of l plus a constant.
func (l *Loop) findInductionVar(v ssa.Value) (variable inductionVar, ok bool) {
	v = ssautil.StripConversions(v)
	if sum, ok := v.(*ssa.BinOp); ok {
		variable.offset, v = getIncrement(sum), ssautil.StripConversions(sum.X)
	}
	var next []ssa.Value
	variable.start, next = l.ListIncoming(v)
	for _, incoming := range next {
		if sum, ok := incoming.(*ssa.BinOp); ok && sum.X == v {
			variable.step = getIncrement(sum)
		}
	}
	return variable, variable.start != nil && math.Abs(variable.step) == 1
}

// isInductionVar reports whether v counts the iterations of l, also as the value that its iterator yields.
func (l *Loop) isInductionVar(v ssa.Value) bool {
	if param, ok := v.(*ssa.Parameter); ok && l.findYieldedValue(param) != nil {
		return l.iterator.isInductionVar(l.findYieldedValue(param))
	}
	_, ok := l.findInductionVar(v)
	return ok
}

// getIncrement returns the constant that operation adds to its left operand, or zero.
func getIncrement(operation *ssa.BinOp) float64 {
	number, _ := ssautil.GetConstantNumber(operation.Y)
	switch operation.Op {
	case token.ADD:
		return number
	case token.SUB:
		return -number
	}
	return 0
}

// isLoopVariant reports whether v depends on a value that an earlier iteration assigned.
func (c *Classifier) isLoopVariant(loop *Loop, v ssa.Value) bool {
	return c.values.AnyInBackwardSlice(v, func(operand ssa.Value) bool {
		if !ssautil.Is[*ssa.Alloc](operand) && !ssautil.Is[*ssa.FreeVar](operand) {
			return loop.isVariable(operand)
		}
		variable, ok := c.values.ComputeAccessPath(operand).Root.(*ssa.Alloc)
		outlivesIteration := ok && !loop.Contains(variable.Block())
		return outlivesIteration && slices.ContainsFunc(c.values.ListWrites(variable), func(write *valueflow.Write) bool {
			// The loop may call a closure that assigns the variable.
			mayRunInLoop := loop.Contains(write.Instr.Block()) || write.Instr.Parent() != variable.Parent()
			return write.Value != nil && len(write.Fields) == 0 && mayRunInLoop
		})
	})
}
