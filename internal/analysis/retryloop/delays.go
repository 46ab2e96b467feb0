package retryloop

import (
	"go/token"
	"go/types"
	"slices"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/retryloop/internal/unroll"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// The back-off factors of a loop. They say only whether the delay grows, not how fast.
const (
	constantFactor = 1
	growingFactor  = 2
)

// maxUnrolledAttempts bounds the attempts whose delays are evaluated. Past it, their sum is unknown.
const maxUnrolledAttempts = 63

// computeBackoff returns the initial delay of loop and its back-off factor.
func (c *Classifier) computeBackoff(loop *Loop) (delay, factor *term.Term) {
	sleeps := loop.listSleeps()
	if len(sleeps) == 0 {
		if ticker := c.findTicker(loop); ticker != nil {
			return ticker.Arg(0), term.NewNumber(constantFactor)
		}
		if c.mayWaitElsewhere(loop) {
			return term.Unknown, term.Unknown
		}
		if loop.iterator != nil {
			delay, factor = c.computeBackoff(loop.iterator.Loop)
			return loop.iterator.bind(delay), factor
		}
		return term.NewNumber(0), term.NewNumber(constantFactor)
	}
	delay, factor = term.Unknown, term.NewNumber(constantFactor)
	for _, sleep := range sleeps {
		if sleep.duration == nil || c.isComputedByCall(loop, sleep.duration) || c.mayScaleDelay(loop, sleep) {
			return term.Unknown, term.Unknown
		}
		if c.isLoopVariant(loop, sleep.duration) {
			factor = term.NewNumber(growingFactor)
		}
		if base := c.findBaseDelay(loop, sleep.duration); base != nil {
			delay = c.values.DefineAt(base, sleep.instr, sleep.durationIndex)
		}
	}
	return delay, factor
}

// mayScaleDelay reports whether sleep is a helper that also receives a changing value, such as the attempt number.
func (c *Classifier) mayScaleDelay(loop *Loop, sleep sleepCall) bool {
	return slices.ContainsFunc(sleep.instr.Common().Args, func(arg ssa.Value) bool {
		return arg != sleep.duration && typesutil.IsBasic(arg.Type(), types.IsNumeric) && c.isLoopVariant(loop, arg)
	})
}

// mayWaitElsewhere reports whether a loop with no visible sleep may wait on a channel or in unanalyzed code.
func (c *Classifier) mayWaitElsewhere(loop *Loop) bool {
	isDrivenElsewhere := loop.form == indirectRecursion || loop.form == rangeOverFunc && loop.iterator == nil
	return isDrivenElsewhere || len(loop.ListReceivedChannels()) > 0 || slices.ContainsFunc(loop.Calls, func(call *callee.CallSite) bool {
		isUnanalyzed := call.EffectSet.Has(catalog.Unknown) || call.Has(summary.IndirectCall)
		return isUnanalyzed && !slices.Contains(loop.Attempts, call) && c.hasSleepSignature(call)
	})
}

func isCloseCall(callees *callee.Classifier, call *callee.CallSite) bool {
	symbol := callees.FindCallee(call.Instr.Common())
	return symbol != nil && catalog.IsCloseName(symbol.Func.Name())
}

// hasSleepSignature reports whether the signature of call is plausible for a function that sleeps.
func (c *Classifier) hasSleepSignature(call *callee.CallSite) bool {
	if isCloseCall(c.callees, call) {
		return false
	}
	signature := call.Instr.Common().Signature()
	// As in wait() or backoff.Next() bool.
	returnsAtMostFlag := signature.Results().Len() <= 1 && !typesutil.ReturnsError(signature)
	return returnsAtMostFlag || typesutil.HasParam(signature, typesutil.IsContext) || typesutil.HasParam(signature, typesutil.IsDuration)
}

// isComputedByCall reports whether duration depends on a call in loop, such as a back-off or a header lookup,
// on a field that loop assigns, or on a variable that it changes through a pointer.
func (c *Classifier) isComputedByCall(loop *Loop, duration ssa.Value) bool {
	isInLoop := func(write *valueflow.Write) bool { return loop.Contains(write.Instr.Block()) }
	return c.values.AnyInBackwardSlice(duration, func(v ssa.Value) bool {
		switch v := v.(type) {
		case *ssa.FieldAddr:
			return slices.ContainsFunc(c.values.ListVariableWrites(c.values.GetFieldRef(v.X.Type(), v.Field).Var), isInLoop)
		case *ssa.Alloc, *ssa.FreeVar:
			return slices.ContainsFunc(c.values.ListWrites(c.values.ComputeAccessPath(v).Root), func(write *valueflow.Write) bool { return write.Value == nil && isInLoop(write) })
		case *ssa.Parameter:
			isYielded := loop.form == rangeOverFunc && !loop.isInductionVar(v)
			return isYielded || typesutil.IsPointer(v.Type()) && typesutil.IsDuration(v.Type()) && slices.ContainsFunc(c.values.ListWrites(v), isInLoop)
		case *ssa.Call:
			return loop.Contains(v.Block()) && !c.isArithmeticCall(v)
		}
		return false
	})
}

// isArithmeticCall reports whether call is a built-in, a mathematical function or a source of jitter.
func (c *Classifier) isArithmeticCall(call *ssa.Call) bool {
	symbol := c.callees.FindCallee(call.Common())
	if symbol == nil {
		return ssautil.Is[*ssa.Builtin](call.Call.Value)
	}
	return catalog.IsMathPackage(typesutil.GetPackagePath(symbol.Func)) || symbol.Spec.Is(catalog.Nondeterministic)
}

// findBaseDelay returns v without its jitter and the factors that count iterations, or nil if nothing remains.
func (c *Classifier) findBaseDelay(loop *Loop, v ssa.Value) *term.Term {
	if !c.isLoopVariant(loop, v) && !c.addsJitter(v) {
		return c.values.Evaluate(v)
	}
	switch v := ssautil.StripConversions(v).(type) {
	case *ssa.Phi:
		if loop.isInductionVar(v) {
			return nil
		}
		for i, incoming := range v.Edges {
			// A back edge is never followed, of this loop or an inner one, so the recursion ends.
			if block := v.Block(); !block.Dominates(block.Preds[i]) {
				return c.findBaseDelay(loop, incoming)
			}
		}
	case *ssa.Parameter:
		if initial, _ := loop.ListIncoming(v); initial != nil && !loop.isInductionVar(v) {
			return c.values.Evaluate(initial)
		}
	case *ssa.BinOp:
		return combineBaseDelays(v, c.findBaseDelay(loop, v.X), c.findBaseDelay(loop, v.Y))
	case *ssa.Call:
		// In min(delay, limit), the delay conventionally comes first.
		if ssautil.Is[*ssa.Builtin](v.Call.Value) {
			return c.findBaseDelay(loop, v.Call.Args[0])
		}
	case *ssa.UnOp:
		return term.Unknown
	}
	return nil
}

// addsJitter reports whether v is a sum whose right operand depends on a call.
func (c *Classifier) addsJitter(v ssa.Value) bool {
	sum, ok := ssautil.StripConversions(v).(*ssa.BinOp)
	return ok && sum.Op == token.ADD && c.values.AnyInBackwardSlice(sum.Y, func(operand ssa.Value) bool { return ssautil.Is[*ssa.Call](operand) })
}

// combineBaseDelays returns the base delay of operation, given those of its operands.
func combineBaseDelays(operation *ssa.BinOp, x, y *term.Term) *term.Term {
	// A constant below one microsecond is a multiplier, not a duration.
	isMultiplier := func(t *term.Term) bool {
		return t == nil || t.Op == term.OpNumber && t.Number < float64(time.Microsecond)
	}
	switch {
	case isMultiplier(x) && isMultiplier(y):
		return nil
	case isMultiplier(x):
		return y
	case isMultiplier(y), operation.Op != token.MUL:
		return x
	}
	return term.NewBinary(term.Multiply, x, y, typesutil.IsBasic(operation.Type(), types.IsInteger))
}

// computeTotalDelay returns the sum of the sleeps between the attempts of loop, or zero if it is not constant.
func (c *Classifier) computeTotalDelay(loop *Loop, attempts *term.Term) float64 {
	sleeps := loop.listSleeps()
	if len(sleeps) == 0 && loop.iterator != nil {
		return c.computeTotalDelay(loop.iterator.Loop, attempts)
	}
	hasOneDuration := len(sleeps) == 1 && sleeps[0].duration != nil
	if !hasOneDuration || attempts.Op != term.OpNumber || attempts.Number > maxUnrolledAttempts {
		return 0
	}
	unrolled, total := unroll.Evaluator{Callees: c.callees, FindIncoming: loop.findIncoming}, 0.0
	for iteration := range int(attempts.Number) - 1 {
		delay, ok := unrolled.Evaluate(sleeps[0].duration, iteration)
		if !ok {
			return 0
		}
		total += delay
	}
	return total
}

// ComputeMaxDelay returns the longest value of duration in the iterations of loop, if each value is constant.
func (c *Classifier) ComputeMaxDelay(loop *Loop, duration ssa.Value) (longest float64, ok bool) {
	if !c.isLoopVariant(loop, duration) {
		return c.values.Terms.EvaluateNumber(c.values.Evaluate(duration))
	}
	attemptCount, isConstant := c.CountAttempts(loop)
	if !isConstant || attemptCount > maxUnrolledAttempts {
		return 0, false
	}
	unrolled := unroll.Evaluator{Callees: c.callees, FindIncoming: loop.findIncoming}
	for iteration := range int(attemptCount) {
		delay, ok := unrolled.Evaluate(duration, iteration)
		if !ok {
			return 0, false
		}
		longest = max(longest, delay)
	}
	return longest, true
}
