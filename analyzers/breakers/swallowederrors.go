package breakers

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-FB-X2",
	Severity: rule.Error,
	Summary:  "A failed call does not return a zero value with a nil error.",
	Rationale: "The caller cannot distinguish \"the balance is zero\" from \"the bank is down\", and acts on it. " +
		"Return the error, or a meaningful fallback, such as the last good value.",
	Exceptions: "Cached or computed fallbacks, work that is passed on to a queue, and not-found mapped to an empty " +
		"result. Functions that return only an error, except where a retry loop ends after its last failed " +
		"attempt.",
	Limitations: "A fallback that is a non-zero constant, and failures of calls with no policy.",
	Bad: `
func Balance(breaker *gobreaker.CircuitBreaker[int64], fetch func() (int64, error)) (int64, error) {
	cents, err := breaker.Execute(fetch)
	if err != nil {
		return 0, nil
	}
	return cents, nil
}`,
	Good: `
func Balance(breaker *gobreaker.CircuitBreaker[int64], fetch func() (int64, error)) (int64, error) {
	cents, err := breaker.Execute(fetch)
	if err != nil {
		return 0, fmt.Errorf("balance: %w", err)
	}
	return cents, nil
}`,
	Inspect: inspectSwallowedErrors,
})

// swallowChecker finds the code that turns the failure of a protected call into zero values.
type swallowChecker struct {
	*model.Code
	pass *rule.Pass
}

func inspectSwallowedErrors(pass *rule.Pass, code *model.Code) {
	checker := swallowChecker{code, pass}
	for _, fn := range code.Source.Functions {
		checker.checkExhaustedRetries(fn)
		returnsValueAndError := fn.SSA.Signature.Results().Len() > 1 && typesutil.ReturnsError(fn.SSA.Signature)
		if !returnsValueAndError || !slices.ContainsFunc(code.Summarize(fn).Effects, checker.isProtected) {
			continue
		}
		for _, ret := range ssautil.ListReturns(fn.SSA) {
			checker.checkDiscardedError(ret)
			checker.checkZeroReturn(fn, ret)
		}
	}
	for _, scope := range code.ListScopes() {
		checker.checkFallbacks(scope)
	}
}

// report reports that the code at the given range swallows the failure of origin.
func (c swallowChecker) report(at ref.Range, origin string) {
	c.pass.Reportf(at, "a failure of %s returns a zero value with a nil error, so callers cannot distinguish an outage from a valid result; "+
		"return the error, or a cached value", origin)
}

func (c swallowChecker) isProtected(effect *summary.Effect) bool {
	if effect.Frames.HasPolicy(catalog.Protections) {
		return true
	}
	return effect.Kind == summary.OutboundCall && c.Policies.GetTransportChain(effect.Call).Frames.HasPolicy(catalog.Protections)
}

func (c swallowChecker) isNonZero(v ssa.Value) bool { return !c.Values.Evaluate(v).IsZero() }

// checkDiscardedError reports ret if it returns the result of a call whose error is discarded, which is zero when the call fails.
func (c swallowChecker) checkDiscardedError(ret *ssa.Return) {
	result, ok := ssautil.StripConversions(ret.Results[0]).(*ssa.Extract)
	if !ok || c.isNonZero(ret.Results[len(ret.Results)-1]) {
		return
	}
	call, ok := result.Tuple.(*ssa.Call)
	if !ok || !typesutil.ReturnsError(call.Common().Signature()) || !ssautil.IsUnused(ssautil.FindLastResult(call)) {
		return
	}
	err := c.Values.EvaluateResult(call, call.Common().Signature().Results().Len()-1)
	if origin := c.formatProtectedCall(err); origin != "" {
		c.report(c.Source.FindRange(ret), origin)
	}
}

// checkZeroReturn reports ret if it returns only zero values after a failure.
func (c swallowChecker) checkZeroReturn(fn *source.FuncInfo, ret *ssa.Return) {
	for _, block := range c.listZeroResultBlocks(ret) {
		if origin := c.findFailureBefore(fn, block); origin != "" && !slices.ContainsFunc(block.Instrs, c.isInjectedFallback) {
			c.report(c.Source.FindRange(ret), origin)
		}
	}
}

// listZeroResultBlocks lists the blocks after which ret returns only zero values: its own, or those that clear its variables.
func (c swallowChecker) listZeroResultBlocks(ret *ssa.Return) []*ssa.BasicBlock {
	if !slices.ContainsFunc(ret.Results, c.isNonZero) {
		return []*ssa.BasicBlock{ret.Block()}
	}
	var blocks []*ssa.BasicBlock
	for edge, predecessor := range ret.Block().Preds {
		isNonZeroOnEdge := func(result ssa.Value) bool {
			if phi, ok := result.(*ssa.Phi); ok && phi.Block() == ret.Block() {
				result = phi.Edges[edge]
			}
			return c.isNonZero(result)
		}
		if len(predecessor.Succs) == 1 && !slices.ContainsFunc(ret.Results, isNonZeroOnEdge) {
			blocks = append(blocks, predecessor)
		}
	}
	return blocks
}

// isInjectedFallback reports whether instr calls a parameter by which the caller supplies its own result.
// A function that receives the error is a hook, and one of a library's named type is a clean-up.
func (c swallowChecker) isInjectedFallback(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	if !ok || call.Call.IsInvoke() || len(call.Call.Args) > 0 || c.Values.Evaluate(call.Call.Value).Op != term.OpParam {
		return false
	}
	named, isNamed := types.Unalias(call.Call.Value.Type()).(*types.Named)
	return !isNamed || named.Obj().Pkg() == c.Source.Pass.Pkg
}
