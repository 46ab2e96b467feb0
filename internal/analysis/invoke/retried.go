package invoke

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// attempt decides which values each attempt of a retry creates.
type attempt struct {
	*Invoker
	// contains reports whether a site runs in each attempt.
	contains func(*ref.Site) bool
	// isInOtherClosure reports whether a site is in a closure that is not around the retry.
	isInOtherClosure func(*ref.Site) bool
}

// MarkRetried flags the outbound calls in inner, the operation of a retry, with what its attempts share and renew.
// Features is what the retry's code refers to, and isInAttempt reports whether a site runs in each attempt.
func (v *Invoker) MarkRetried(inner summary.CallEffects, features catalog.EffectSet, isInAttempt func(*ref.Site) bool) summary.CallEffects {
	operation := inner
	a := attempt{
		Invoker:          v,
		contains:         func(site *ref.Site) bool { return isInAttempt(site) && v.program.MayRunDuring(site, operation) },
		isInOtherClosure: func(site *ref.Site) bool { return site.Func.Parent != nil && isInAttempt(site) },
	}
	inner.Effects = term.Map(inner.Effects, func(original *summary.Effect) *summary.Effect {
		if original.Kind != summary.OutboundCall {
			return original
		}
		effect := *original
		effect.Flags &^= summary.CheckedUpstream | summary.FreshKey | summary.SharedBody | summary.SharedRequest
		effect.InCallee = nil
		if a.createsKey(effect.Call) {
			effect.Flags |= summary.FreshKey
		}
		if !features.Has(catalog.ResetsBody) {
			effect.Flags |= a.classifyBodySharing(effect.Call)
		}
		return &effect
	})
	return inner
}

func (a attempt) createsKey(call *term.Term) bool {
	key := a.requests.FindIdempotencyKey(call)
	if key == nil {
		return a.requests.GetRequest(call).Has(catalog.CreatesKeyPerCall)
	}
	isFresh := func(t *term.Term) bool {
		varies := t.Spec().Is(catalog.Nondeterministic) || t.Spec().Is(catalog.ReadsClock) || a.program.UsesAttemptCounter(t)
		return varies && (t.Site == nil || a.contains(t.Site))
	}
	// A key that is fresh on only some paths may be created lazily, once for all attempts.
	isEagerlyFresh := func(t *term.Term) bool { return isFresh(t) && t.Site != nil && !a.program.IsLazy(t.Site) }
	return key.AlwaysContains(isFresh) || key.Contains(isEagerlyFresh)
}

func (a attempt) classifyBodySharing(call *term.Term) summary.EffectFlags {
	request := a.requests.GetRequest(call)
	body := request.Body
	for body != nil && body.Spec() != nil && body.Spec().Role(0) == catalog.Body {
		body = body.Arg(0)
	}
	isRenewed := func(t *term.Term) bool { return t.Op != term.OpZero && !a.isCreatedBefore(t) }
	switch {
	case request.Has(catalog.BuffersBody) && !a.passesReader(call, body):
	case body != nil && !slices.ContainsFunc(body.Alternatives(), isRenewed):
		return summary.SharedBody
	case body == nil && request.Unresolved != nil && a.isCreatedBefore(request.Unresolved):
		return summary.SharedRequest
	}
	return 0
}

func (a attempt) isCreatedBefore(t *term.Term) bool {
	if root := t.Root(); root.Op == term.OpParam || root.Op == term.OpGlobal {
		return t.Op != term.OpApply
	}
	// The linker shares one execution among similar calls, so the value may be that of another retry's callback.
	return (t.Op == term.OpCall || t.Op == term.OpObject) && t.Site != nil && !a.contains(t.Site) && !a.isInOtherClosure(t.Site)
}

// passesReader reports whether each attempt passes a reader to a library, which can replay only what it has read itself.
func (a attempt) passesReader(call, body *term.Term) bool {
	if body == nil || body.Type == nil || !body.Type.IsReader {
		return false
	}
	return call.Contains(func(t *term.Term) bool {
		setsBody := t.Op == term.OpCall && t.Spec() != nil && t.Spec().Index(catalog.Body) > 0
		return setsBody && t.Site != nil && a.contains(t.Site)
	})
}
