package entrypoint

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
)

// isStartupCode reports whether only main, init or a command reaches fn, outside any event loop.
func (a *Analyzer) isStartupCode(fn *source.FuncInfo) bool {
	result, isKnown := a.runsAtStartup[fn]
	if !isKnown {
		// The result is a conjunction over the callers, so false is also the final value of every function on a cycle.
		a.runsAtStartup[fn] = false
		result = a.computeIsStartupCode(fn)
		a.runsAtStartup[fn] = result
	}
	return result
}

func (a *Analyzer) computeIsStartupCode(fn *source.FuncInfo) bool {
	context := a.effects.GetBackgroundContext(fn)
	switch {
	case fn.Ref.IsHandler, context.Has(summary.Scheduled | summary.Task | summary.Probe):
		return false
	case ssautil.IsInit(fn.SSA), a.source.IsMainFunc(fn.SSA), fn.Ref.IsCommand, context.Has(summary.Once):
		return true
	case fn.Ref.Parent != nil:
		return a.isStartupClosure(fn)
	case a.source.IsExposed(fn) && !a.source.IsMain():
		// Another package can call it at any time.
		return false
	case len(fn.Callers) == 0, len(fn.Uses) > 0:
		// Its callers are not all known.
		return false
	}
	return !slices.ContainsFunc(fn.Callers, func(call ssa.CallInstruction) bool {
		if loop := a.effects.Loops.FindLoop(call); call.Parent() == fn.SSA && loop != nil && loop.IsRetry() {
			// The next attempt runs when the first one does.
			return false
		}
		return !a.isStartupCode(a.source.GetFunc(call.Parent())) || a.effects.Loops.IsInEventLoop(call)
	})
}

func (a *Analyzer) isStartupClosure(closure *source.FuncInfo) bool {
	parent := closure.SSA.Parent()
	if ssautil.IsInit(parent) && !a.effects.IsReached(closure) {
		// A closure that initialization stores, as in a package variable, runs whenever it is called.
		isStored := ssautil.IsPackageInitializer(parent) || len(a.effects.Summarize(closure).Effects) > 0
		if isStored {
			return false
		}
	}
	isInEventLoop := closure.Closure != nil && a.effects.Loops.IsInEventLoop(closure.Closure)
	return !isInEventLoop && a.isStartupCode(a.source.GetFunc(parent))
}
