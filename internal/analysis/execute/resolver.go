package execute

import (
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// resolver implements summary.Resolver and invoke.Program for a whole binary.
type resolver struct{ *Machine }

// Resolve has little to do, since values are evaluated eagerly. What is still symbolic comes from unanalyzed code.
func (r resolver) Resolve(t *term.Term) *term.Term {
	return t.MapAlternatives(func(value *term.Term) *term.Term {
		isLibraryGlobal := value.Op == term.OpGlobal && value.Spec() != nil
		switch {
		case isLibraryGlobal && r.modifiesDefaultClient && value.Spec().Has(catalog.ProcessDefault):
			return term.Unknown
		case value.Op == term.OpField && value.Args[0].Op == term.OpRef:
			return r.load(value.Args[0], value).WithChangesOf(value)
		case value.Op == term.OpField, value.Op == term.OpGlobal && !isLibraryGlobal:
			return term.Unknown.WithChangesOf(value)
		}
		return value
	})
}

func (r resolver) EvaluateCall(function *term.Term, args []*term.Term, index int, site *ref.Site) *term.Term {
	if results := r.call(function, args, site).results; index >= 0 && index < len(results) {
		return results[index]
	}
	return term.Unknown
}

func (r resolver) EvaluatePostState(function *term.Term, args []*term.Term, index int) (*term.Term, bool) {
	body := r.FindBody(function)
	if body == nil {
		return nil, false
	}
	for _, modified := range body.ModifiedParams {
		if modified.Index == index {
			return r.evaluate(&activation{owner: body.Func.ID, args: args, parent: r.findCaptured(function)}, modified.Value), true
		}
	}
	return args[index], true
}

func (r resolver) CallFunction(function *term.Term, args []*term.Term, site *ref.Site) summary.CallEffects {
	return r.callAndResolve(function, args, site).CallEffects
}

func (r resolver) IsSupplied(function *term.Term, site *ref.Site) bool {
	return site != nil && function.Op == term.OpFunc && r.isSupplied(function)
}

func (r resolver) IsHandlerValue(function *term.Term) bool { return r.isHandler(function) }

func (r resolver) IsLibraryCall(site *ref.Site) bool { return r.GetSite(site).IsLibraryCall }

func (r resolver) FindMethod(receiver *term.Term, name string) *term.Term {
	if methods, _ := r.findMethods(receiver, name); len(methods) > 0 {
		return term.Join(methods...)
	}
	return nil
}

func (r resolver) GetClosureEffects(fn *ref.Func) catalog.EffectSet { return r.closureEffects[fn] }

func (r resolver) UsesAttemptCounter(t *term.Term) bool {
	return t.Op == term.OpCall && r.GetSite(t.Definition).UsesAttemptCounter
}

func (resolver) MayRunDuring(site *ref.Site, operation summary.CallEffects) bool {
	for _, effect := range operation.Effects {
		for call := range effect.Trace.All {
			if call.Site.Func.FindOutermost() == site.Func.FindOutermost() {
				return true
			}
		}
	}
	return false
}

func (r resolver) IsLazy(site *ref.Site) bool { return r.GetSite(site).IsLazy }

// NoteBackground records nothing, since the frames of each effect say the same.
func (resolver) NoteBackground(*term.Term, summary.ExecContext) {}

func (r resolver) AddScope(scope *invoke.Scope) { r.addScope(scope) }

func (r resolver) NoteLimit(site *ref.Site, reason string) {
	if site != nil {
		r.Limits[site] = reason
	}
}
