package provenance

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// findExemptTimeouts maps each client and timeout policy in use to whether it serves only health probes or local operations.
func (s *stages) findExemptTimeouts() map[groupKey]bool {
	exemptions := map[groupKey]bool{}
	recordUse := func(constructor *term.Term, isExemptUse bool) {
		if constructor == nil || constructor.Definition == nil {
			return
		}
		group := s.findGroup(s.Source.GetInstruction(constructor.Definition))
		if isExempt, isRecorded := exemptions[group]; isExempt || !isRecorded {
			exemptions[group] = isExemptUse
		}
	}
	for _, fn := range s.Source.Functions {
		// The effects of any other function are repeated in its callers, which know more about them.
		if s.IsReached(fn) && !s.entries.IsEntryPoint(fn) {
			continue
		}
		for _, effect := range s.Summarize(fn).Effects {
			if effect.Kind == summary.OutboundCall {
				recordUse(s.policies.GetTransportChain(effect.Call).Constructor, s.Requests.IsProbe(effect))
			}
		}
	}
	for _, scope := range s.ListScopes() {
		for _, frame := range scope.Frames {
			if frame.Policy == catalog.Timeout && frame.Value.Spec().Is(catalog.Constructor) {
				maySend := scope.Inner.Has(summary.IndirectCall) || scope.Inner.EffectSet.Has(catalog.Unknown)
				recordUse(frame.Value, !maySend && !s.protectsOutboundCall(scope))
			}
		}
	}
	return exemptions
}

// protectsOutboundCall reports whether scope contains an outbound call other than a health probe.
func (s *stages) protectsOutboundCall(scope *invoke.Scope) bool {
	return slices.ContainsFunc(scope.Inner.Effects, func(effect *summary.Effect) bool {
		return effect.Kind == summary.OutboundCall && !s.Requests.IsProbe(effect)
	})
}

// addContextTimeouts adds the context timeouts that reach an outbound call of fn, or a callback that fn runs under a policy.
func (s *sinkFinder) addContextTimeouts(fn *source.FuncInfo) {
	for _, effect := range s.Summarize(fn).Effects {
		for _, deadline := range s.listDeadlines(fn, effect) {
			s.addDeadline(deadline)
		}
	}
}

func (s *sinkFinder) listDeadlines(fn *source.FuncInfo, effect *summary.Effect) []*term.Term {
	var deadlines []*term.Term
	switch effect.Kind {
	case summary.OutboundCall:
		if isExempt := s.Requests.IsProbe(effect) || s.runsOnlyAsProbe(fn) || effect.Frames.HasContext(summary.Poll); !isExempt {
			deadlines = s.Requests.ComputeCallContext(effect.Call).Deadlines
		}
	case summary.IndirectCall:
		if effect.Frames.HasPolicy(catalog.Breaker | catalog.Bulkhead | catalog.Retry) {
			for _, arg := range effect.Args {
				deadlines = append(deadlines, s.Requests.ComputeContextChain(arg).Deadlines...)
			}
		}
	}
	return deadlines
}

func (s *sinkFinder) addDeadline(deadline *term.Term) {
	derivation, isCall := s.Source.GetInstruction(deadline.Definition).(*ssa.Call)
	if isCall && s.Callees.IsLibraryCall(deadline.Definition) && deadline.Spec() != nil {
		// The trace starts where the timeout is written, not at what one caller substitutes for it.
		deadline = s.Values.EvaluateResult(derivation, 0)
	}
	duration := request.GetDeadlineDuration(deadline)
	if duration == nil {
		return
	}
	user := s.Source.GetInstruction(cmp.Or(deadline.Definition, duration.Definition))
	if user != nil || duration.HasFreeVars {
		s.addSink(summary.Sink{Name: "context timeout", Policy: catalog.Timeout, Role: catalog.TotalTimeout, Value: duration}, user, user)
	}
}

// runsOnlyAsProbe reports whether fn runs only as, or for, a health probe.
func (s *stages) runsOnlyAsProbe(fn *source.FuncInfo) bool {
	isInProbe := func(code *ssa.Function) bool {
		return catalog.ProbeMethod.MatchString(ssautil.FindOutermost(code).Name())
	}
	if s.GetBackgroundContext(fn).Has(summary.Probe) {
		return true
	}
	if isClosure := fn.SSA.Parent() != nil; isClosure && isInProbe(fn.SSA) {
		return true
	}
	hasOnlyKnownCallers := len(fn.Callers) > 0 && !s.Source.IsExposed(fn)
	return hasOnlyKnownCallers && !slices.ContainsFunc(fn.Callers, func(call ssa.CallInstruction) bool { return !isInProbe(call.Parent()) })
}
