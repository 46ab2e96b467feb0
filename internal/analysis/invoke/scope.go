package invoke

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// Scope is an operation that runs under policies.
type Scope struct {
	// Site is the loop, or the call that runs the policies or passes them the operation.
	Site   *ref.Site
	Frames summary.Frames
	// Inner holds the effects of the operation, without Frames.
	Inner summary.CallEffects
	// Callback is the operation as a value, and Args its arguments. It is nil for a loop, a permit or a client.
	Callback *term.Term
	Args     []*term.Term
	// SurroundingEffects is what the wrapper, or the function with the scope, does itself.
	SurroundingEffects catalog.EffectSet
	// IsDirect says that the policies run here, and not in a wrapper. IsInClient says that a library's client runs them.
	IsDirect, IsInClient bool
}

// StartsAfter reports whether t is created before the scope, and so is the same in every attempt.
func (s *Scope) StartsAfter(t *term.Term) bool {
	if t.Site == nil || s.Site == nil || t.Name == term.PolicyContextKey {
		return false
	}
	return t.Site.Func.Encloses(s.Site.Func) && !s.Site.Contains(t.Site)
}

// ScopeSet merges the scopes that have the same site and kinds of frame. The zero value is empty.
type ScopeSet struct {
	// Scopes are in order of addition.
	Scopes []*Scope
	byKey  map[scopeKey]*Scope
}

type scopeKey struct {
	site  *ref.Site
	kinds summary.FrameKinds
}

// Merge adds a copy of scope to set, or adds its effects to the equivalent scope.
func (v *Invoker) Merge(set *ScopeSet, scope *Scope) {
	key := scopeKey{scope.Site, scope.Frames.Kinds()}
	if known := set.byKey[key]; known != nil {
		known.Inner.Add(scope.Inner)
		known.Inner.Effects = v.deduplicateAt(scope.Site, known.Inner.Effects)
		return
	}
	if set.byKey == nil {
		set.byKey = map[scopeKey]*Scope{}
	}
	added := *scope
	added.Inner.Effects = slices.Clone(scope.Inner.Effects)
	set.byKey[key], set.Scopes = &added, append(set.Scopes, &added)
}

// RunInScope returns the effects of scope.Callback under scope.Frames, for a call at site, and records the scope.
func (v *Invoker) RunInScope(scope Scope, site *ref.Site) summary.CallEffects {
	callback := scope.Callback
	inner := v.Invoke(callback, scope.Args, site)
	scope.Site = cmp.Or(scope.Site, site)
	scope.Frames = scope.Frames.WithSite(scope.Site)
	if len(inner.Effects) == 0 && inner.EffectSet.Has(catalog.Unknown) && scope.Frames.HasPolicy(catalog.Protections) {
		inner.Effects = []*summary.Effect{{Kind: summary.UnknownCall, Call: term.Unknown}}
		if callback.IsReceiverField() {
			// The code that constructed the receiver may know the function in this field.
			inner.Effects = []*summary.Effect{{Kind: summary.IndirectCall, Call: callback, Args: scope.Args}}
		}
	}
	if scope.Frames.HasPolicy(catalog.Retry) && scope.Site != nil {
		// A hook of the retry may rewind the body.
		features := inner.EffectSet | scope.SurroundingEffects | v.program.GetClosureEffects(scope.Site.Func)&catalog.ResetsBody
		inner = v.MarkRetried(inner, features, func(created *ref.Site) bool {
			isAroundCallback := callback.Op == term.OpFunc && callback.Func != nil && created.Func.Encloses(callback.Func.Parent)
			return !isAroundCallback && !created.Func.Encloses(scope.Site.Func)
		})
	}
	// A function that only passes its own parameter on to a wrapper is a wrapper too.
	isPassedOn := (callback.Root().Op == term.OpParam || v.program.IsSupplied(callback, site)) && inner.Has(summary.IndirectCall)
	passesDeadline := slices.ContainsFunc(scope.Args, func(arg *term.Term) bool { return arg.Spec().Is(catalog.DerivesContext) })
	hasPolicy := passesDeadline || scope.Frames.HasPolicy(catalog.Protections|catalog.Fallback)
	if site != nil && hasPolicy && (scope.IsDirect || !isPassedOn) {
		scope.Inner = inner
		v.program.AddScope(&scope)
	}
	return inner.Wrap(scope.Frames.WithOperation(inner.EffectSet)...)
}
