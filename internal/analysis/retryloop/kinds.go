package retryloop

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// classifyLoop sets the Attempts, Site and Frames of loop.
func (c *Classifier) classifyLoop(loop *Loop) {
	var frames summary.Frames
	if !c.iteratesOverItems(loop) {
		c.collectAttempts(loop)
		frames = c.selectFrames(loop)
	}
	var anchor ssa.Instruction
	switch {
	case loop.form != naturalLoop && len(frames) == 0:
		return
	case loop.form == recursion, loop.form == indirectRecursion:
		anchor = loop.Continuations[0]
	case loop.IsRetry():
		anchor = loop.Attempts[0].Instr
	case len(loop.Calls) > 0:
		anchor = loop.Calls[0].Instr
	}
	loop.Site = c.source.GetLoopSite(loop.Loop, anchor)
	if len(frames) > 0 {
		policy := c.buildPolicy(loop)
		for i := range frames {
			frames[i].Value, frames[i].Site = policy, loop.Site
		}
		loop.Frames = frames
	}
}

// selectFrames returns the frames for the kind of loop, without their values and sites.
func (c *Classifier) selectFrames(loop *Loop) summary.Frames {
	if loop.IsRetry() {
		if c.awaitsCompletion(loop) {
			return summary.Frames{{Policy: catalog.Retry}, {Context: summary.Poll}}
		}
		return summary.Frames{{Policy: catalog.Retry}}
	}
	hasTicker, sleeps := c.findTicker(loop) != nil, loop.listSleeps()
	isPolled := func(call *callee.CallSite) bool { return c.maySend(call) && !c.isPagination(loop, call) }
	switch {
	case !hasTicker && len(sleeps) == 0:
	case c.ExitsOnResponse(loop), slices.ContainsFunc(loop.Calls, func(call *callee.CallSite) bool { return isCandidate(call) && c.pollsInCallee(loop, call) }):
		if slices.ContainsFunc(loop.Calls, isPolled) {
			return summary.Frames{{Context: summary.Poll}}
		}
	case loop.form != naturalLoop:
	case hasTicker, slices.ContainsFunc(sleeps, loop.sleepsInEveryIteration):
		return summary.Frames{{Context: summary.Scheduled}}
	}
	return nil
}

// awaitsCompletion reports whether loop exits when its attempt fails, but sleeps and repeats it after "202 Accepted".
func (c *Classifier) awaitsCompletion(loop *Loop) bool {
	return c.HasSleep(loop) && slices.ContainsFunc(loop.Attempts, func(attempt *callee.CallSite) bool {
		return c.IsKnownToRepeat(loop, attempt, simulate.StatusAccepted) && !c.simulateInput(loop, attempt, anyFailure).RepeatsCall
	})
}

// ExitsOnResponse reports whether a result of a call in loop, other than its error, can end the loop.
func (c *Classifier) ExitsOnResponse(loop *Loop) bool {
	return slices.ContainsFunc(loop.ListExits(), func(exit ssautil.Condition) bool {
		testsError := isErrorNilTest(exit) || isErrorPredicateCall(exit.Test)
		return !testsError && c.readsResponseData(loop, exit.Test)
	})
}

// readsResponseData reports whether test depends on what a call in loop received.
func (c *Classifier) readsResponseData(loop *Loop, test ssa.Value) bool {
	isResponseData := func(v ssa.Value) bool {
		if ssautil.Is[*ssa.Alloc](v) {
			// A call in the loop, such as a decoder, receives the address of the variable.
			return slices.ContainsFunc(c.values.ListWrites(v), func(write *valueflow.Write) bool {
				return write.Value == nil && loop.Contains(write.Instr.Block())
			})
		}
		call := findCallSite(loop.Calls, v)
		return call != nil && c.maySend(call) && !typesutil.IsError(v.Type())
	}
	return c.values.WalkOperands(test, func(v ssa.Value) ssautil.Action {
		switch {
		case isResponseData(v):
			return ssautil.Stop
		case ssautil.Is[*ssa.Select](v):
			// A response may set the duration of a timer, but does not decide which case is ready.
			return ssautil.Skip
		}
		return ssautil.Follow
	})
}

// findCallSite returns the one of calls whose value is v, or nil.
func findCallSite(calls []*callee.CallSite, v ssa.Value) *callee.CallSite {
	for _, call := range calls {
		if call.Instr.Value() == v {
			return call
		}
	}
	return nil
}

func isErrorNilTest(condition ssautil.Condition) bool {
	tested, _ := condition.MatchNilTest()
	return tested != nil && typesutil.IsError(tested.Type())
}

func isErrorPredicateCall(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	return ok && slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return typesutil.IsError(arg.Type()) })
}

// isPagination reports whether an argument of call changes between iterations.
func (c *Classifier) isPagination(loop *Loop, call *callee.CallSite) bool {
	return slices.ContainsFunc(ssautil.ListArguments(call.Instr.Common()), func(arg ssa.Value) bool { return c.isLoopVariant(loop, arg) })
}
