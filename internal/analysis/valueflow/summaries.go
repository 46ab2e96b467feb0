package valueflow

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// ComputeResults returns the terms of the results of fn. It returns nil for a recursive request,
// and for an imported function whose results say nothing.
func (e *Evaluator) ComputeResults(fn *source.FuncInfo) []*term.Term {
	if e.linkMode != nil {
		return e.linkMode.base.ComputeResults(fn)
	}
	if fn.IsImported() || e.hasResults[fn] {
		return fn.Summary.Results
	}
	e.hasResults[fn] = true
	defer e.Terms.Budget.Resume(e.Terms.Budget.Suspend())
	returns, declared := ssautil.ListReturns(fn.SSA), fn.SSA.Signature.Results()
	results := make([]*term.Term, declared.Len())
	for i := range results {
		results[i] = term.Unknown
		if !typesutil.IsBasic(declared.At(i).Type(), types.IsBoolean) {
			results[i] = e.JoinReturnedValues(returns, i)
		}
	}
	fn.Summary.Results = results
	return results
}

// JoinReturnedValues joins the result with the given index over returns, without the zero value that accompanies an error.
func (e *Evaluator) JoinReturnedValues(returns []*ssa.Return, index int) *term.Term {
	var values []*term.Term
	for _, ret := range returns {
		value, last := e.EvaluateOperand(ret.Results[index], ret, index), ret.Results[len(ret.Results)-1]
		hasErrorResult := index < len(ret.Results)-1 && typesutil.IsError(last.Type())
		if isFailure := hasErrorResult && value.IsZero() && !e.Evaluate(last).IsZero(); !isFailure {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return term.Unknown
	}
	return term.Join(values...)
}

// ComputeParamPostState returns the parameter of fn at index as fn leaves it, or nil if fn does not write through it.
func (e *Evaluator) ComputeParamPostState(fn *source.FuncInfo, index int) *term.Term {
	if e.linkMode != nil {
		return e.linkMode.base.ComputeParamPostState(fn, index)
	}
	if fn.IsImported() {
		for _, modified := range fn.Summary.ModifiedParams {
			if modified.Index == index {
				return modified.Value
			}
		}
		return nil
	}
	if index >= len(fn.SSA.Params) {
		return nil
	}
	param := fn.SSA.Params[index]
	if known, ok := e.postStates[param]; ok {
		return known
	}
	e.postStates[param] = nil
	defer e.Terms.Budget.Resume(e.Terms.Budget.Suspend())
	postState := e.Load(AccessPath{Root: findParamCell(param)}, nil)
	if isModified := postState.Op != term.OpParam || len(postState.Fields) > 0 || postState.Is(term.MayBeClobbered); isModified {
		e.postStates[param] = postState
	}
	return e.postStates[param]
}

// findParamCell returns the variable that holds a parameter which a closure captures, or else the parameter.
func findParamCell(param *ssa.Parameter) ssa.Value {
	for _, user := range ssautil.ListReferrers(param) {
		if store, ok := user.(*ssa.Store); ok && store.Val == param {
			if cell, ok := store.Addr.(*ssa.Alloc); ok && cell.Pos() == param.Pos() {
				return cell
			}
		}
	}
	return param
}

// EvaluateCall implements summary.Resolver.
func (e *Evaluator) EvaluateCall(function *term.Term, args []*term.Term, index int, site *ref.Site) *term.Term {
	if body := e.source.FindBody(function); body != nil {
		return e.instantiateResult(body, args, function.Captured, index, site)
	}
	if symbol := e.callees.FindFuncSymbol(function); symbol != nil {
		return e.evaluateSymbolResult(symbol, args, index, site)
	}
	return term.Unknown
}

// EvaluatePostState implements summary.Resolver.
func (e *Evaluator) EvaluatePostState(function *term.Term, args []*term.Term, index int) (*term.Term, bool) {
	body := e.source.FindBody(function)
	if body == nil {
		return nil, false
	}
	postState := e.ComputeParamPostState(body, index)
	if postState == nil {
		return args[index], true
	}
	return e.Terms.NewSubstitution(body.Summary.Owner, args, function.Captured).Apply(postState), true
}

// instantiateResult returns one result of fn for a call at site. A negative index is the last result.
func (e *Evaluator) instantiateResult(fn *source.FuncInfo, args []*term.Term, captured []term.Binding, index int, site *ref.Site) *term.Term {
	results := e.ComputeResults(fn)
	if index < 0 {
		index = len(results) - 1
	}
	if index < 0 || index >= len(results) {
		return term.NewUninterpretedCall("", args, site)
	}
	result := results[index]
	if result.Op == term.OpUnknown && len(result.Fields) == 0 && !result.IsTruncated() {
		return term.NewUninterpretedCall("", args, site)
	}
	return e.Terms.NewSubstitution(fn.Summary.Owner, args, captured).AttributeTo(site, fn.Ref).Apply(result)
}
