package retryloop

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// unlimitedAttempts is the attempt count of a loop that nothing but the outcome of its attempt ends.
const unlimitedAttempts = -1

// computeLimits returns the maximum number of attempts of loop, and its time limit, which is term.Zero if it has none.
func (c *Classifier) computeLimits(loop *Loop) (attempts, maxElapsed *term.Term) {
	attempts, maxElapsed = term.NewNumber(unlimitedAttempts), term.Zero
	isCounted := false
	for _, exit := range loop.ListExits() {
		if tripCount := c.computeTripCount(loop, exit); tripCount != nil && !isCounted {
			attempts, isCounted = tripCount, true
		} else if timeLimit := c.computeTimeLimit(loop, exit); timeLimit != nil {
			maxElapsed = timeLimit
		} else if !isCounted && !c.isOutcomeTest(loop, exit) {
			attempts = term.Unknown
		}
	}
	if isCounted && c.hasAttemptBeforeLoop(loop) {
		attempts = term.NewSum(attempts, 1)
	}
	switch isUnlimited := attempts.Number == unlimitedAttempts; {
	case isCounted:
	case loop.iterator != nil:
		yields, yieldTime := c.computeLimits(loop.iterator.Loop)
		if isUnlimited || yields.Number != unlimitedAttempts {
			attempts = loop.iterator.bind(yields)
		}
		if maxElapsed == term.Zero && yieldTime != term.Zero {
			maxElapsed = loop.iterator.bind(yieldTime)
		}
	case loop.form == rangeOverFunc, loop.form == indirectRecursion:
		attempts = term.Unknown
	}
	return attempts, maxElapsed
}

// IsUnlimited reports whether only the outcome of a call, or a channel, ends loop.
func (c *Classifier) IsUnlimited(loop *Loop) bool {
	attempts, maxElapsed := c.computeLimits(loop)
	return attempts.Number == unlimitedAttempts && maxElapsed == term.Zero
}

// CountAttempts returns the attempt limit of loop, if that is a constant and the only limit.
func (c *Classifier) CountAttempts(loop *Loop) (count float64, ok bool) {
	attempts, maxElapsed := c.computeLimits(loop)
	count, ok = c.values.Terms.EvaluateNumber(attempts)
	return count, ok && count >= 0 && maxElapsed == term.Zero
}

// EvaluateStopSignal returns the context, or the channel, that ends loop, or term.Zero.
func (c *Classifier) EvaluateStopSignal(loop *Loop) *term.Term {
	for _, exit := range loop.ListExits() {
		if channel := exit.MatchSelectCase(); channel != nil && c.computeTimerDuration(loop, channel) == nil {
			return c.values.Evaluate(channel)
		}
		tested, _ := exit.MatchNilTest()
		if call, ok := tested.(*ssa.Call); ok && call.Call.IsInvoke() && typesutil.IsContext(call.Call.Value.Type()) {
			return c.values.Evaluate(call.Call.Value)
		}
	}
	if loop.iterator != nil {
		return loop.iterator.bind(c.EvaluateStopSignal(loop.iterator.Loop))
	}
	return term.Zero
}

// hasAttemptBeforeLoop reports whether loop starts with the error of an earlier call of the function that it retries.
func (c *Classifier) hasAttemptBeforeLoop(loop *Loop) bool {
	isEarlierAttempt := func(err ssa.Value) bool {
		if extract, ok := err.(*ssa.Extract); ok {
			err = extract.Tuple
		}
		call, ok := err.(*ssa.Call)
		return ok && !loop.Contains(call.Block()) && slices.ContainsFunc(loop.Attempts, func(attempt *callee.CallSite) bool {
			return c.callees.FindCallee(attempt.Instr.Common()) == c.callees.FindCallee(call.Common())
		})
	}
	return slices.ContainsFunc(loop.Header.Instrs, func(instr ssa.Instruction) bool {
		phi, ok := instr.(*ssa.Phi)
		return ok && typesutil.IsError(phi.Type()) && slices.ContainsFunc(phi.Edges, isEarlierAttempt)
	})
}

// isOutcomeTest reports whether exit is a nil test, or depends on a result of an attempt or on a channel.
func (c *Classifier) isOutcomeTest(loop *Loop, exit ssautil.Condition) bool {
	if tested, _ := exit.MatchNilTest(); tested != nil {
		return true
	}
	// A helper that receives the counter as well as the outcome may apply a limit.
	readsOutcome := false
	readsCounter := c.values.WalkOperands(exit.Test, func(v ssa.Value) ssautil.Action {
		switch {
		case ssautil.IsReceive(v), findCallSite(loop.Attempts, v) != nil:
			readsOutcome = true
			return ssautil.Skip
		case loop.isInductionVar(v):
			return ssautil.Stop
		}
		return ssautil.Follow
	})
	return readsOutcome && !readsCounter
}

// computeTimeLimit returns the duration after which loop takes exit, or nil if no timer or clock decides it.
func (c *Classifier) computeTimeLimit(loop *Loop, exit ssautil.Condition) *term.Term {
	if channel := exit.MatchSelectCase(); channel != nil {
		return c.computeTimerDuration(loop, channel)
	}
	if tested, _ := exit.MatchNilTest(); tested != nil {
		return nil
	}
	var operands []ssa.Value
	switch test := exit.Test.(type) {
	case *ssa.BinOp:
		operands = []ssa.Value{test.X, test.Y}
	case *ssa.Call:
		operands = test.Call.Args
	}
	if len(operands) != 2 {
		return nil
	}
	if comparesTimes := typesutil.IsDuration(operands[0].Type()) || typesutil.IsTime(operands[0].Type()); !comparesTimes {
		return nil
	}
	readsClockInLoop := func(v ssa.Value) bool {
		call, ok := v.(*ssa.Call)
		return ok && loop.Contains(call.Block()) && c.values.Evaluate(call).Spec().Is(catalog.ReadsClock)
	}
	clockIndex := slices.IndexFunc(operands, func(operand ssa.Value) bool { return c.values.AnyInBackwardSlice(operand, readsClockInLoop) })
	if clockIndex < 0 {
		return nil
	}
	limitIndex := 1 - clockIndex
	limit := request.StripCurrentTime(c.values.EvaluateOperand(operands[limitIndex], exit.Test.(ssa.Instruction), limitIndex))
	// In time.Until(deadline) > 0, the limit is in the other operand.
	if limit.IsZero() {
		return term.Unknown
	}
	return limit
}

// computeTimerDuration returns the duration of the timer behind channel, or nil if channel carries no time.Time.
func (c *Classifier) computeTimerDuration(loop *Loop, channel ssa.Value) *term.Term {
	if channelType, ok := channel.Type().Underlying().(*types.Chan); !ok || !typesutil.IsTime(channelType.Elem()) {
		return nil
	}
	timer := c.evaluateTimer(channel)
	// A timer that each iteration restarts does not limit the total.
	start := c.source.GetInstruction(timer.Site)
	startsBeforeLoop := start != nil && !loop.Contains(start.Block())
	if timer.Spec().Is(catalog.Sleeps) && startsBeforeLoop {
		return timer.Arg(0)
	}
	return term.Unknown
}

// boundTest is an exit test in the normal form "the loop continues while variable op bound".
type boundTest struct {
	variable inductionVar
	op       token.Token
	bound    ssa.Value
	// boundIndex is the index of bound among the operands of comparison.
	comparison *ssa.BinOp
	boundIndex int
}

func (l *Loop) matchBoundTest(exit ssautil.Condition) (boundTest, bool) {
	comparison, ok := exit.Test.(*ssa.BinOp)
	if !ok || !ssautil.IsComparison(comparison.Op) {
		return boundTest{}, false
	}
	op := comparison.Op
	if exit.IsTrue {
		op = ssautil.NegatedComparison[op]
	}
	if variable, ok := l.findInductionVar(comparison.X); ok {
		return boundTest{variable, op, comparison.Y, comparison, 1}, true
	}
	variable, ok := l.findInductionVar(comparison.Y)
	return boundTest{variable, ssautil.MirroredComparison[op], comparison.X, comparison, 0}, ok
}

// IsCountedExit reports whether exit compares an induction variable of loop with a bound.
func (*Classifier) IsCountedExit(loop *Loop, exit ssautil.Condition) bool {
	_, ok := loop.matchBoundTest(exit)
	return ok
}

// computeTripCount returns how often loop makes its attempt before it takes exit, or nil if exit is not counted.
func (c *Classifier) computeTripCount(loop *Loop, exit ssautil.Condition) *term.Term {
	test, ok := loop.matchBoundTest(exit)
	if !ok {
		return nil
	}
	lower, upper := test.variable.start, test.bound
	if test.variable.step < 0 {
		lower, upper = upper, lower
	}
	user, operandIndex := ssa.Instruction(test.comparison), test.boundIndex
	// The test of a range statement has no position, so its bound is attributed to the loop.
	if !user.Pos().IsValid() && len(loop.Calls) > 0 {
		user, operandIndex = loop.Calls[0].Instr, term.LoopOperand
	}
	from, to := c.values.Evaluate(lower), c.values.EvaluateOperand(upper, user, operandIndex)

	adjustment := -test.variable.offset * test.variable.step
	if isInclusive := test.op == token.LEQ || test.op == token.GEQ; isInclusive {
		adjustment++
	}
	// A test that does not precede the attempt lets one more attempt run.
	if loop.IsRetry() && !c.source.Graph.Dominates(ssautil.GetTerminator(exit.Block), loop.Attempts[0].Instr) {
		adjustment++
	}
	switch {
	case from.Op != term.OpNumber:
		return term.NewSum(term.NewBinary(term.Subtract, to, from, true), adjustment)
	case adjustment == from.Number:
		return to
	}
	return term.NewSum(to, adjustment-from.Number)
}
