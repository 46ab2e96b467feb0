package breakers

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// checkFallbacks reports the library fallbacks of scope that replace every failure by zero values.
func (c swallowChecker) checkFallbacks(scope *invoke.Scope) {
	call := c.Source.GetInstruction(scope.Site)
	if call == nil || !scope.Inner.EffectSet.Has(catalog.Outbound|catalog.Unknown) {
		return
	}
	if returnsValue := ssautil.FindOutermost(call.Parent()).Signature.Results().Len() > 1; !returnsValue {
		return
	}
	for _, frame := range scope.Frames {
		if frame.Policy != catalog.Fallback {
			continue
		}
		if options := c.Requests.ReadOptions(frame.Value); !c.handlesSpecificErrors(options) {
			c.checkFallback(options, c.Callees.FormatCallee(call))
		}
	}
}

// handlesSpecificErrors reports whether a fallback may be limited to errors other than rejections and timeouts.
func (c swallowChecker) handlesSpecificErrors(options *request.Options) bool {
	isSpecific := func(err *term.Term) bool { return !isOutageError(err) }
	hasPredicate := len(c.Requests.ListFunctions(options, catalog.FailurePredicate)) > 0
	return hasPredicate || slices.ContainsFunc(c.Requests.ListFunctions(options, catalog.ErrorFilter), isSpecific)
}

func (c swallowChecker) checkFallback(options *request.Options, origin string) {
	isCreatedHere := options.Constructor != nil && options.Constructor.Definition != nil
	if value := options.Values[catalog.FallbackValue]; value != nil && value.IsZero() && isCreatedHere {
		c.report(c.Source.FindTermRange(options.Constructor), origin)
	}
	function := options.Values[catalog.FallbackFunc]
	if function == nil {
		return
	}
	body := c.Source.FindBody(c.Values.Terms.Resolve(function))
	if !body.IsLocal() || c.mayProduceResultBySideEffect(body.SSA) {
		return
	}
	selectsSpecificCase := func(condition ssautil.Condition) bool { return condition.IsTrue && c.matchFailure(condition) == nil }
	for _, ret := range ssautil.ListReturns(body.SSA) {
		if !slices.ContainsFunc(ret.Results, c.isNonZero) && !slices.ContainsFunc(ssautil.ListConditions(ret.Block()), selectsSpecificCase) {
			c.report(c.Source.FindRange(ret), origin)
		}
	}
}

// mayProduceResultBySideEffect reports whether fallback may deliver a result through a variable, a channel or a callee.
func (c swallowChecker) mayProduceResultBySideEffect(fallback *ssa.Function) bool {
	returnsOnlyError := fallback.Signature.Results().Len() == 1
	for instr := range ssautil.Instructions(fallback) {
		switch instr := instr.(type) {
		case *ssa.Send:
			return true
		case *ssa.Store:
			if isOuterVariable := c.Values.ComputeAccessPath(instr.Addr).Root.Parent() != fallback; isOuterVariable && c.isNonZero(instr.Val) {
				return true
			}
		case *ssa.Call:
			symbol := c.Callees.FindCallee(instr.Common())
			isTelemetry := symbol != nil && symbol.Effects == catalog.Telemetry
			isTestOrFormat := typesutil.IsBasic(instr.Type(), types.IsBoolean|types.IsString)
			if returnsOnlyError && !isTelemetry && !isTestOrFormat {
				return true
			}
		}
	}
	return false
}
