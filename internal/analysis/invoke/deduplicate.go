package invoke

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// The bounds on the variants of one call site under one set of frame kinds.
const (
	// maxEquivalentVariants are kept without comparing their profiles.
	maxEquivalentVariants = 4
	maxVariants           = 64
)

type effectKey struct {
	site   *ref.Site
	frames summary.FrameKinds
	kind   summary.EffectKind
}

// Profile is the part of an outbound call that the rules judge. Calls with equal profiles get equal findings.
type Profile struct {
	flags                    summary.EffectFlags
	method, system           string
	isLoopback, isProbe      bool
	hasDeadline, isFromRoot  bool
	hasKey, isRequestUnknown bool
	// target is the client of an outbound call, or the function value or limiter of another effect.
	target *term.Term
	// attempts is the limit of the outermost retry, breaker the outermost one, and timeout the innermost constant one of the context.
	attempts, breaker *term.Term
	timeout           float64
}

// ComputeProfile returns the profile of effect. Profiles are comparable if they are computed with the same set.
func (v *Invoker) ComputeProfile(effect *summary.Effect, terms *term.Set) Profile {
	if effect.Kind != summary.OutboundCall {
		return Profile{flags: effect.Flags, target: terms.Intern(effect.Call)}
	}
	sent, ctx := v.requests.GetRequest(effect.Call), v.requests.ComputeCallContext(effect.Call)
	profile := Profile{
		flags: effect.Flags &^ summary.InOtherPackage, method: sent.Method, system: v.requests.FindSystemName(effect.Call),
		isLoopback: v.requests.IsLoopback(effect.Call), isProbe: v.requests.IsProbe(effect),
		hasDeadline: len(ctx.Deadlines) > 0, isFromRoot: ctx.IsRootedAtBackground,
		hasKey: v.requests.FindIdempotencyKey(effect.Call) != nil, isRequestUnknown: sent.Unresolved != nil,
	}
	if sent.Client != nil {
		profile.target = terms.Intern(sent.Client)
	}
	if index := effect.Frames.IndexPolicy(catalog.Retry); index >= 0 {
		retry := effect.Frames[index].Value
		profile.attempts = terms.Intern(cmp.Or(v.requests.ReadOptions(retry).Values[catalog.Attempts], term.Unknown))
	}
	if index := effect.Frames.IndexPolicy(catalog.Breaker); index >= 0 {
		profile.breaker = terms.Intern(effect.Frames[index].Value)
	}
	if profile.hasDeadline {
		if duration := request.GetDeadlineDuration(ctx.Deadlines[0]); duration != nil {
			profile.timeout = duration.Number
		}
	}
	return profile
}

// deduplicateAt is Deduplicate for the effects of the call at site, with a note if it drops a distinct one.
func (v *Invoker) deduplicateAt(site *ref.Site, effects []*summary.Effect) []*summary.Effect {
	distinct, isTruncated := v.Deduplicate(effects)
	if isTruncated {
		v.program.NoteLimit(site, fmt.Sprintf("it leads to more than %d variants of one call", maxVariants))
	}
	return distinct
}

// Deduplicate drops the effects that repeat another, and reports whether it also dropped a distinct one.
// It drops the unprotected calls of a callback that also runs under a policy: a wrapper that can be disabled is still a wrapper.
func (v *Invoker) Deduplicate(effects []*summary.Effect) (distinct []*summary.Effect, isTruncated bool) {
	if len(effects) < 2 {
		return effects, false
	}
	var terms term.Set
	isProtectedCallback := map[*term.Term]bool{}
	for _, effect := range effects {
		if effect.Kind == summary.IndirectCall && effect.Frames.HasPolicy(catalog.Protections) {
			isProtectedCallback[terms.Intern(effect.Call)] = true
		}
	}
	variants := map[effectKey][]*summary.Effect{}
	profiles := map[effectKey][]Profile{}
	for _, effect := range effects {
		key := effectKey{effect.Site, effect.Frames.Kinds(), effect.Kind}
		isUnprotectedCallback := effect.Kind == summary.IndirectCall && !key.frames.Policy.Has(catalog.Protections)
		isRepeat := func(other *summary.Effect) bool { return IsSameEffect(other, effect) }
		if isUnprotectedCallback && isProtectedCallback[terms.Intern(effect.Call)] || slices.ContainsFunc(variants[key], isRepeat) {
			continue
		}
		if len(variants[key]) >= maxEquivalentVariants {
			for _, variant := range variants[key][len(profiles[key]):] {
				profiles[key] = append(profiles[key], v.ComputeProfile(variant, &terms))
			}
			if slices.Contains(profiles[key], v.ComputeProfile(effect, &terms)) {
				continue
			}
			if len(variants[key]) >= maxVariants {
				isTruncated = true
				continue
			}
		}
		variants[key], distinct = append(variants[key], effect), append(distinct, effect)
	}
	return distinct, isTruncated
}

// IsSameEffect reports whether a and b are the same call at the same site under the same frames.
func IsSameEffect(a, b *summary.Effect) bool {
	isSameFrame := func(x, y summary.PolicyFrame) bool { return x.Site == y.Site }
	return a.Kind == b.Kind && a.Site == b.Site && term.Equal(a.Call, b.Call) && slices.EqualFunc(a.Frames, b.Frames, isSameFrame)
}
