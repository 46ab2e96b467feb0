package breakers

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// findFailureBefore names the protected call whose failure leads to block. It returns "" if there is none,
// or if only a specific error, other than a rejection or a timeout, leads there.
func (c swallowChecker) findFailureBefore(fn *source.FuncInfo, block *ssa.BasicBlock) string {
	for ; block != nil; block = block.Idom() {
		for _, predecessor := range block.Preds {
			condition := ssautil.FindEdgeCondition(predecessor, block)
			if isBackEdge := block.Dominates(predecessor); isBackEdge || condition.Test == nil {
				continue
			}
			if err := c.matchFailure(condition); err != nil {
				if c.isNarrowedBefore(err, block) {
					return ""
				}
				return c.formatProtectedCall(c.Values.Evaluate(err))
			}
			if acquisition := condition.MatchFailedTry(); acquisition != nil {
				if frames := c.FindPermitFrames(fn, acquisition); len(frames) > 0 {
					return "the " + frames[0].Policy.String()
				}
			}
			if c.exhaustsRetryLoop(condition, block) {
				return "the retry loop"
			}
			if len(block.Preds) == 1 && explainsZeroResult(condition) {
				return ""
			}
		}
	}
	return ""
}

// exhaustsRetryLoop reports whether the edge to block with the given condition follows the last attempt of an outbound call.
func (c swallowChecker) exhaustsRetryLoop(condition ssautil.Condition, block *ssa.BasicBlock) bool {
	loop := c.Loops.FindLoop(ssautil.GetTerminator(condition.Block))
	if loop == nil || loop.Contains(block) {
		return false
	}
	isOutbound := func(attempt *callee.CallSite) bool { return attempt.Has(summary.OutboundCall) }
	return slices.ContainsFunc(loop.Attempts, isOutbound) && c.Loops.IsCountedExit(loop, condition)
}

// explainsZeroResult reports whether condition shows a success, or selects a specific case.
func explainsZeroResult(condition ssautil.Condition) bool {
	if tested, isNil := condition.MatchNilTest(); tested != nil {
		return isNil && typesutil.IsError(tested.Type())
	}
	isCommaOk := ssautil.Is[*ssa.Extract](condition.Test)
	return condition.IsTrue && !isCommaOk
}

// isNarrowedBefore reports whether an earlier test of err lets only one kind of error, such as not-found, reach block.
func (c swallowChecker) isNarrowedBefore(err ssa.Value, block *ssa.BasicBlock) bool {
	graph := c.Source.Graph
	return slices.ContainsFunc(ssautil.ListReferrers(err), func(user ssa.Instruction) bool {
		test, ok := user.(*ssa.Call)
		if !ok || !graph.Reaches(test.Block(), block) || c.matchFailure(ssautil.Condition{Test: test, IsTrue: true}) != nil {
			return false
		}
		return slices.ContainsFunc(test.Block().Succs, func(successor *ssa.BasicBlock) bool {
			condition := ssautil.FindEdgeCondition(test.Block(), successor)
			isOtherError := condition.Test == ssa.Value(test) && !condition.IsTrue
			return isOtherError && successor != block && !graph.Reaches(successor, block)
		})
	})
}

// matchFailure returns the error that condition shows to be non-nil, a rejection or a timeout, or else nil.
func (c swallowChecker) matchFailure(condition ssautil.Condition) ssa.Value {
	if tested, isNil := condition.MatchNilTest(); tested != nil {
		if !isNil && typesutil.IsError(tested.Type()) {
			return tested
		}
		return nil
	}
	switch test := condition.Test.(type) {
	case *ssa.BinOp:
		if isEqual := (test.Op == token.EQL) == condition.IsTrue; isEqual && isOutageError(c.Values.Evaluate(test.Y)) {
			return test.X
		}
	case *ssa.Call:
		if condition.IsTrue && c.testsForOutage(test.Common()) {
			return test.Call.Args[0]
		}
	}
	return nil
}

// testsForOutage reports whether call tests its first argument for a rejection or a timeout.
func (c swallowChecker) testsForOutage(call *ssa.CallCommon) bool {
	switch symbol := c.Callees.FindCallee(call); {
	case symbol == nil:
		return false
	case len(call.Args) == 1:
		return symbol.Body != nil && c.Summarize(symbol.Body).EffectSet.Has(catalog.ChecksRejection)
	default:
		return len(call.Args) == 2 && symbol.Spec.Is(catalog.TestsError) && isOutageError(c.Values.Evaluate(call.Args[1]))
	}
}

// isOutageError reports whether err is a library's error for a rejection or a timeout.
func isOutageError(err *term.Term) bool {
	return err.Spec().Is(catalog.RejectionError) || err.Spec().Has(catalog.DeadlineError)
}

// formatProtectedCall names the call under a policy that err comes from, or returns "".
func (c swallowChecker) formatProtectedCall(err *term.Term) string {
	failure := err.Find(func(part *term.Term) bool {
		return part.Op == term.OpError && findErrorPolicies(c.Code, part).Has(catalog.Protections)
	})
	if failure == nil {
		failure = err.Find(func(part *term.Term) bool { return part.Op == term.OpError && c.runsPolicyInCallee(part.Site) })
	}
	if failure == nil || failure.Site == nil {
		return ""
	}
	return c.Callees.FormatCallee(c.Source.GetInstruction(failure.Site))
}

// runsPolicyInCallee reports whether site, which may be nil, calls a function that has a retry loop or holds a breaker's permit.
func (c swallowChecker) runsPolicyInCallee(site *ref.Site) bool {
	if site == nil {
		return false
	}
	hasPolicy := func(effect *summary.Effect) bool { return effect.Frames.HasPolicy(catalog.Retry | catalog.Breaker) }
	return slices.ContainsFunc(c.ListCallSites(c.Source.GetFuncByRef(site.Func)), func(call *callee.CallSite) bool {
		return call.Instr == c.Source.GetInstruction(site) && slices.ContainsFunc(call.Effects, hasPolicy)
	})
}
