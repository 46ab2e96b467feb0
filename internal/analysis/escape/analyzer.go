// Package escape finds the stateful objects, such as breakers and connection pools, that live for one call only.
//
// It is a flow-insensitive escape analysis. From each allocation it follows the def-use edges of the object, and of
// every value that holds it, and collects a summary.EscapeState. Calls use two summaries: the escape state of each
// parameter, and the objects that a function creates and returns. Both are least fixed points, so recursion and
// the order of functions do not affect the result.
//
// An object escapes if unanalyzed code receives it, or if it is stored in memory that the function did not
// allocate. The analysis therefore errs toward a long lifetime, for which no rule reports.
package escape

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/effects"
	"github.com/reslint/reslint/internal/analysis/entrypoint"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/valueflow"
)

// Analyzer holds the lifetimes of the stateful objects of one package.
type Analyzer struct {
	// PerCallAllocations are in the order of the package's functions.
	PerCallAllocations []*PerCallAllocation

	effects   *effects.Summarizer
	source    *source.Package
	callees   *callee.Classifier
	values    *valueflow.Evaluator
	isOneShot bool

	paramStates    *solver[*ssa.Parameter, summary.EscapeState]
	returnedAllocs *solver[*source.FuncInfo, allocSet]
	perCallSites   map[*ref.Site]bool
}

// NewAnalyzer follows every stateful object that the package of summarizer creates.
func NewAnalyzer(summarizer *effects.Summarizer, entryPoints *entrypoint.Analyzer) *Analyzer {
	a := &Analyzer{
		effects: summarizer, source: summarizer.Source, callees: summarizer.Callees, values: summarizer.Values,
		isOneShot: entryPoints.IsOneShot, perCallSites: map[*ref.Site]bool{},
	}
	a.paramStates = newSolver(a.computeParamState, joinStates)
	a.returnedAllocs = newSolver(a.computeReturnedAllocs, joinAllocSets)
	for _, fn := range a.source.Functions {
		a.collectPerCallAllocations(fn)
	}
	return a
}

// IsCreatedPerCall reports whether site, which may be nil, is the site of one of PerCallAllocations.
func (a *Analyzer) IsCreatedPerCall(site *ref.Site) bool { return a.perCallSites[site] }

// LivesForOneCall reports whether holder is always a struct that the function that allocates it drops on return.
func (a *Analyzer) LivesForOneCall(holder *term.Term) bool {
	return !slices.ContainsFunc(a.values.Terms.ResolveAlternatives(holder), a.mayOutliveCall)
}

func (a *Analyzer) mayOutliveCall(value *term.Term) bool {
	alloc, isAlloc := a.source.GetInstruction(value.Definition).(*ssa.Alloc)
	isCallResult := value.Site != value.Definition
	if !isAlloc || isCallResult || value.Definition.Func.RunsAtStartup {
		return true
	}
	return a.trackValue(alloc).has(summary.Escapes | summary.Returned)
}

// ListParamEscapes lists the parameters of fn that can hold a stateful object and do not escape.
func (a *Analyzer) ListParamEscapes(fn *source.FuncInfo) []summary.ParamEscape {
	if fn.IsImported() {
		return fn.Summary.ParamEscapes
	}
	var escapes []summary.ParamEscape
	for index, param := range fn.SSA.Params {
		if !a.mayBeStateful(param.Type()) {
			continue
		}
		if state := a.paramStates.solve(param); state&summary.Escapes == 0 {
			escapes = append(escapes, summary.ParamEscape{Index: index, State: state})
		}
	}
	return escapes
}

// getParamState returns what fn does with the parameter at index, the receiver first.
func (a *Analyzer) getParamState(fn *source.FuncInfo, index int) summary.EscapeState {
	if fn.IsLocal() {
		return a.paramStates.solve(fn.SSA.Params[index])
	}
	for _, param := range fn.Summary.ParamEscapes {
		if param.Index == index {
			return param.State
		}
	}
	return summary.Escapes
}

func (a *Analyzer) computeParamState(param *ssa.Parameter) summary.EscapeState {
	return a.trackValue(param).state
}

func joinStates(current, next summary.EscapeState) (summary.EscapeState, bool) {
	return current | next, next&^current != 0
}
