// Package contextuse finds the outbound calls that do not use the context which carries their timeout.
//
// It compares context chains in two situations: a callback that a policy or wrapper runs under a timeout, and
// a call that is dominated by the derivation of a timeout context which nothing else uses. A context of unknown
// origin may carry the timeout, so it is not reported, unless the callback discards its context parameter.
package contextuse

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/effects"
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// IgnoredContext is an outbound call that does not use the context which carries its timeout.
type IgnoredContext struct {
	ref.Range
	// Site is the outbound call, and Callee the name of what it calls.
	Site   *ref.Site
	Callee string
	// Source is the name of the function that sets the timeout.
	Source string
}

type finder struct {
	*effects.Summarizer
	ignored []*IgnoredContext
}

// FindIgnoredContexts lists the ignored contexts in the package of summarizer. A call appears once for each timeout
// that it ignores. They are sorted by Source, so the first for a call does not depend on the order of its callers.
func FindIgnoredContexts(summarizer *effects.Summarizer) []*IgnoredContext {
	f := &finder{Summarizer: summarizer}
	for _, scope := range f.ListScopes() {
		f.checkScope(scope)
	}
	for _, fn := range f.Source.Functions {
		if f.Summarize(fn).EffectSet.Has(catalog.Outbound) {
			f.checkDerivations(fn)
		}
	}
	slices.SortStableFunc(f.ignored, func(a, b *IgnoredContext) int { return cmp.Compare(a.Source, b.Source) })
	return f.ignored
}

func (f *finder) addIgnoredContext(call *ref.Site, timeoutSource string) {
	f.ignored = append(f.ignored, &IgnoredContext{
		Range:  f.Source.FindSiteRange(call),
		Site:   call,
		Callee: f.Callees.FormatCallee(f.Source.GetInstruction(call)),
		Source: timeoutSource,
	})
}

// isSynchronousCall reports whether effect is an outbound call with a site, and its caller waits for it.
func isSynchronousCall(effect *summary.Effect) bool {
	return effect.Kind == summary.OutboundCall && effect.Site != nil && !effect.Frames.HasContext(summary.Detached)
}

// checkScope checks the outbound calls of a callback that runs under a timeout.
func (f *finder) checkScope(scope *invoke.Scope) {
	if scope.Callback == nil || scope.Callback.Op != term.OpFunc {
		return
	}
	deadline := f.findPassedDeadline(scope)
	// A timeout that only cancels its own context cannot stop a callback that does not even receive one.
	if deadline == nil && !slices.ContainsFunc(scope.Frames, f.isCooperativeTimeout) {
		return
	}
	for _, effect := range scope.Inner.Effects {
		if !isSynchronousCall(effect) {
			continue
		}
		chain := f.Requests.ComputeCallContext(effect.Call)
		usesDeadline := deadline != nil && chain.HasDeadline(deadline)
		mayUseDeadline := chain.IsIncomplete && !discardsContext(f.Source.FindBody(scope.Callback))
		if !usesDeadline && !mayUseDeadline {
			f.addIgnoredContext(effect.Site, f.Callees.FormatCallee(f.Source.GetInstruction(scope.Site)))
		}
	}
}

// findPassedDeadline returns the innermost deadline of the last argument of the callback that has one, or nil.
func (f *finder) findPassedDeadline(scope *invoke.Scope) *term.Term {
	for _, arg := range slices.Backward(scope.Args) {
		if deadlines := f.Requests.ComputeContextChain(arg).Deadlines; len(deadlines) > 0 {
			return deadlines[0]
		}
	}
	return nil
}

// isCooperativeTimeout reports whether frame is a library's timeout that waits for its callback to return.
func (f *finder) isCooperativeTimeout(frame summary.PolicyFrame) bool {
	if frame.Policy != catalog.Timeout || frame.Value.Spec() == nil {
		return false
	}
	return !frame.Value.Spec().Has(catalog.ReturnsWithoutCancel) && !f.Requests.ReadOptions(frame.Value).Has(catalog.ReturnsWithoutCancel)
}

// discardsContext reports whether the only parameter of callback, which may be nil, is a context that it never uses.
func discardsContext(callback *source.FuncInfo) bool {
	if !callback.IsLocal() {
		return false
	}
	params := callback.SSA.Params
	return len(params) == 1 && typesutil.IsContext(params[0].Type()) && ssautil.IsUnused(params[0])
}

// checkDerivations checks the outbound calls of fn that follow the derivation of a timeout context which nothing uses.
func (f *finder) checkDerivations(fn *source.FuncInfo) {
	calls := f.ListCallSites(fn)
	for _, candidate := range calls {
		derivation, isCall := candidate.Instr.(*ssa.Call)
		if !isCall {
			continue
		}
		deadline := f.findDerivedDeadline(derivation)
		if deadline == nil || f.usesDeadline(fn.SSA, deadline) {
			continue
		}
		for _, call := range calls {
			if f.Source.Graph.Dominates(derivation, call.Instr) {
				f.addCallsWithoutTimeout(call, f.Callees.FindCallee(derivation.Common()).String())
			}
		}
	}
}

func (f *finder) addCallsWithoutTimeout(call *callee.CallSite, timeoutSource string) {
	for _, effect := range call.Effects {
		if !isSynchronousCall(effect) || effect.Frames.HasPolicy(catalog.Timeout) {
			continue
		}
		if chain := f.Requests.ComputeCallContext(effect.Call); !chain.IsIncomplete && len(chain.Deadlines) == 0 {
			f.addIgnoredContext(effect.Site, timeoutSource)
		}
	}
}

// findDerivedDeadline returns the deadline that call sets, if it returns a context and a cancel function. Otherwise it returns nil.
func (f *finder) findDerivedDeadline(call *ssa.Call) *term.Term {
	symbol := f.Callees.FindCallee(call.Common())
	if symbol == nil {
		return nil
	}
	if results := symbol.Func.Signature().Results(); results.Len() != 2 || !typesutil.IsContext(results.At(0).Type()) {
		return nil
	}
	deadlines := f.Requests.ComputeContextChain(f.Values.EvaluateResult(call, 0)).Deadlines
	if len(deadlines) == 0 || deadlines[0].Site != f.Source.GetSite(call) {
		return nil
	}
	return deadlines[0]
}

// usesDeadline reports whether a context with deadline escapes from fn or its closures, or reaches an operation that it can stop.
func (f *finder) usesDeadline(fn *ssa.Function, deadline *term.Term) bool {
	hasDeadline := func(v ssa.Value) bool {
		return typesutil.IsContext(v.Type()) && f.Requests.ComputeContextChain(f.Values.Evaluate(v)).HasDeadline(deadline)
	}
	for instr := range ssautil.Instructions(fn) {
		var operands []ssa.Value
		switch instr := instr.(type) {
		case *ssa.Return:
			operands = instr.Results
		case *ssa.Store:
			if !ssautil.Is[*ssa.Alloc](instr.Addr) {
				operands = []ssa.Value{instr.Val}
			}
		case ssa.CallInstruction:
			if !f.isIncidentalUse(instr) {
				operands = ssautil.ListArguments(instr.Common())
			}
		}
		if slices.ContainsFunc(operands, hasDeadline) {
			return true
		}
	}
	return slices.ContainsFunc(fn.AnonFuncs, func(closure *ssa.Function) bool { return f.usesDeadline(closure, deadline) })
}

// isIncidentalUse reports whether call, if it takes a context, runs no operation that the context's deadline stops.
func (f *finder) isIncidentalUse(call ssa.CallInstruction) bool {
	symbol := f.Callees.FindCallee(call.Common())
	if symbol == nil {
		return false
	}
	spec := symbol.Spec
	derivesContext := spec.Is(catalog.DerivesContext) || spec.Is(catalog.RootContext)
	inspectsContext := symbol.Effects.Has(catalog.ChecksCancellation) && symbol.Body == nil
	// req.WithContext(ctx) returns a copy, so it has no effect as a statement.
	discardsRequestCopy := spec != nil && spec.Role(0) == catalog.Request && call.Value() != nil && ssautil.IsUnused(call.Value())
	return symbol.Effects == catalog.Telemetry || derivesContext || inspectsContext || discardsRequestCopy
}
