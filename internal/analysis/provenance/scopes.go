package provenance

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// findMemoryWaits maps each retry in use to whether it only waits for a variable to change, which loads no dependency.
func (s *stages) findMemoryWaits() map[groupKey]bool {
	waits := map[groupKey]bool{}
	for _, scope := range s.ListScopes() {
		index := scope.Frames.IndexPolicy(catalog.Retry)
		if index < 0 || scope.Site.IsLoop() {
			continue
		}
		sites := []*ref.Site{scope.Site}
		scope.Frames[index].Value.Walk(func(part *term.Term) {
			if part.Spec() != nil && part.Definition != nil && !part.Definition.IsLoop() {
				sites = append(sites, part.Definition)
			}
		})
		isWait := s.WaitsForMemory(scope)
		for _, site := range sites {
			group := s.findGroup(s.Source.GetInstruction(site))
			wasWait, isRecorded := waits[group]
			waits[group] = isWait && (wasWait || !isRecorded)
		}
	}
	return waits
}

// addLoopSettings adds the attempt limit, the delays and the time limit of a hand-written retry loop.
func (s *sinkFinder) addLoopSettings(scope *invoke.Scope) {
	retry, hasEffects := scope.Frames[0].Value, len(scope.Inner.Effects) > 0
	if retry.Name != term.LoopKey {
		return
	}
	repeatsRemoteOperation := hasEffects || scope.Inner.EffectSet.Has(catalog.DatabaseAccess)
	if !repeatsRemoteOperation && !s.Loops.HasSleep(s.Loops.FindLoopAt(scope.Site)) {
		return
	}
	getSetting := func(role catalog.Role) *term.Term { return retry.Arg(slices.Index(term.LoopRoles, role)) }
	roles := []catalog.Role{catalog.Attempts, catalog.Delay}
	if hasEffects {
		// Around a local operation, such as taking a lock, a time limit is that operation's own timeout.
		roles = append(roles, catalog.MaxElapsed)
	}
	for _, role := range roles {
		s.addSink(summary.Sink{Name: role.String(), Policy: catalog.Retry, Role: role, Value: getSetting(role)}, scope.Site, nil)
	}
	schedule := summary.Sink{Name: "list of delays", Policy: catalog.Retry, Role: catalog.Delay, Value: getSetting(catalog.Schedule)}
	s.addSink(schedule, scope.Site, nil)
}

// addSemaphoreSizes adds the size of each general-purpose semaphore of scope that serves as a bulkhead.
func (s *sinkFinder) addSemaphoreSizes(scope *invoke.Scope) {
	for _, frame := range scope.Frames {
		if frame.Policy != catalog.Bulkhead || !s.policies.GetPolicy(catalog.Bulkhead, frame.Value).IsGenericSemaphore {
			continue
		}
		if !s.protectsOutboundCall(scope) && !s.isInPolicyWrapper(scope) {
			continue
		}
		for _, semaphore := range s.Values.Terms.ResolveAlternatives(frame.Value.Arg(0)) {
			isConstructor := semaphore.Name == term.ChannelKey || semaphore.Spec().Is(catalog.Constructor)
			if semaphore.Op != term.OpCall || semaphore.Definition == nil || !isConstructor {
				continue
			}
			creation := s.Source.GetInstruction(semaphore.Definition)
			for _, size := range semaphore.Args {
				sink := summary.Sink{Name: "semaphore size", Policy: catalog.Bulkhead, Role: catalog.MaxConcurrency, Value: size}
				s.addSink(sink, creation, creation)
			}
		}
	}
}

// isInPolicyWrapper reports whether the function around scope runs a callback under both a bulkhead and a breaker or retry.
func (s *sinkFinder) isInPolicyWrapper(scope *invoke.Scope) bool {
	wrapper := s.Source.GetFuncByRef(scope.Site.Func.FindOutermost())
	return slices.ContainsFunc(s.Summarize(wrapper).Effects, func(effect *summary.Effect) bool {
		return effect.Kind == summary.IndirectCall &&
			effect.Frames.HasPolicy(catalog.Bulkhead) &&
			effect.Frames.HasPolicy(catalog.Breaker|catalog.Retry)
	})
}
