package execute

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/catalog"
)

// runStep executes step in the activation a of body. The effects that it returns are its own copies.
func (m *Machine) runStep(body *wiring.Body, a *activation, step *wiring.Step) summary.CallEffects {
	if step.Kind == wiring.Store {
		m.runStore(a, step)
		return summary.CallEffects{}
	}
	var result outcome
	switch args := m.evaluateAll(a, step.Args); step.Kind {
	case wiring.Call:
		result = m.runCall(step, m.evaluate(a, step.Target), args)
	case wiring.Dispatch:
		result = m.runDispatch(a, step, args)
	case wiring.Send:
		result.CallEffects = m.runSend(a, step)
	case wiring.RunCallback:
		result = m.runCallback(step, m.evaluate(a, step.Target), args[0], args[1])
	case wiring.RunDeclared:
		scope := invoke.Scope{Frames: m.evaluateFrames(a, step.Declared), Callback: m.evaluate(a, step.Target), Args: args, IsDirect: true}
		result.CallEffects = m.Invoker.RunInScope(scope, step.Site)
	case wiring.Escape:
		result.CallEffects = m.runEscape(step, args)
	case wiring.Inject:
		result = m.runInjection(step, args)
	case wiring.Clobber:
		m.clobber(m.evaluate(a, step.Target))
	case wiring.Opaque:
		result.EffectSet = step.EffectSet
	}
	if len(result.results) > 0 {
		a.setResults(step.Site, result.results)
	}
	effects := result.CallEffects
	effects.Effects = term.Map(effects.Effects, func(original *summary.Effect) *summary.Effect { return attributeEffect(original, step) })
	if step.Is(wiring.QueriesDatabase) {
		effects.Add(summary.CallEffects{BlockingCalls: []summary.BlockingCall{{Kind: summary.BlockingQuery}}})
	}
	effects.BlockingCalls = summary.PropagateBlockingCalls(effects.BlockingCalls, step.Site, m.GetSite(step.Site).Propagation)
	return m.applyFrames(body, a, step, effects)
}

// propagateAlong returns those of calls that the outermost function on trace inherits from the innermost call.
func (m *Machine) propagateAlong(trace *summary.Trace, calls []summary.BlockingCall) []summary.BlockingCall {
	if trace == nil || len(calls) == 0 {
		return calls
	}
	return summary.PropagateBlockingCalls(m.propagateAlong(trace.Next, calls), trace.Site, m.GetSite(trace.Site).Propagation)
}

// attributeEffect returns a copy of original as an effect of step.
func attributeEffect(original *summary.Effect, step *wiring.Step) *summary.Effect {
	effect := *original
	if effect.Trace == nil || effect.Trace.Site != step.Site {
		effect.Trace = &summary.Trace{Site: step.Site, Next: effect.Trace}
	}
	if isHidden := step.Kind != wiring.Send && !step.Is(wiring.SendsLocally); isHidden || step.Kind == wiring.Dispatch && effect.Trace.Next != nil {
		effect.Flags |= summary.Wired
	}
	if step.Is(wiring.ReadOnly) {
		effect.Flags |= summary.ReadOnly
	}
	// A call into a low-level client is the outbound call.
	if effect.Site == nil || effect.Site.Func.IsLowLevelClient && effect.Kind == summary.OutboundCall {
		effect.Site = step.Site
	}
	return &effect
}

// applyFrames puts the frames of step around its effects, and records the scopes of its loops and permits.
func (m *Machine) applyFrames(body *wiring.Body, a *activation, step *wiring.Step, effects summary.CallEffects) summary.CallEffects {
	if len(effects.Effects) == 0 && !step.Frames.HasPolicy(catalog.Protections) {
		return effects
	}
	for frames := m.evaluateFrames(a, step.Frames); len(frames) > 0; {
		// The frames with one site are one region.
		start, site := len(frames)-1, frames[len(frames)-1].Site
		for start > 0 && frames[start-1].Site == site {
			start--
		}
		region := frames[start:]
		if site != nil && region.HasPolicy(catalog.Retry) {
			effects = m.Invoker.MarkRetried(effects, effects.EffectSet|body.OwnEffects, func(created *ref.Site) bool {
				return site.Contains(created) || !created.Func.Encloses(body.Func)
			})
		}
		if site != nil && region.HasPolicy(catalog.Protections) {
			m.addScope(&invoke.Scope{Site: site, Frames: region, Inner: effects, SurroundingEffects: body.OwnEffects, IsDirect: true})
		}
		effects, frames = effects.Wrap(region...), frames[:start]
	}
	return effects
}

func (m *Machine) runStore(a *activation, step *wiring.Step) {
	w := write{value: m.evaluate(a, step.Args[0]), isWeak: step.Is(wiring.Conditional), addsElement: step.Is(wiring.AddsElement)}
	switch {
	case step.Target.Op == term.OpGlobal && m.isFirstPartyVar(step.Target):
		m.store(globals, slices.Concat([]*term.Term{step.Target}, step.Path), w)
	case len(step.Path) == 0:
		m.copyStruct(m.evaluate(a, step.Target), w.value, w.isWeak)
	default:
		m.store(m.evaluate(a, step.Target), step.Path, w)
	}
}

func (m *Machine) runSend(a *activation, step *wiring.Step) summary.CallEffects {
	effects := summary.NewOutboundEffects(m.evaluate(a, step.Target), step.Site)
	effects.EffectSet |= step.EffectSet
	return effects
}

func (m *Machine) runCall(step *wiring.Step, target *term.Term, args []*term.Term) outcome {
	result := outcome{CallEffects: summary.CallEffects{EffectSet: step.EffectSet &^ catalog.Unknown}}
	for _, function := range target.SelectElement().Alternatives() {
		switch {
		case function.Op == term.OpFunc && step.Is(wiring.CallsSupplied):
			// The effects belong to the caller that passed the function, and the results to this step.
			result.add(outcome{results: m.call(function, slices.Concat(function.Args, args), step.Site).results})
			result.Effects = append(result.Effects, &summary.Effect{Kind: summary.IndirectCall, Call: function, Args: args, Site: step.Site})
		case function.Op == term.OpFunc:
			result.add(m.callAndResolve(function, slices.Concat(function.Args, args), step.Site))
		case m.isRouter(function):
			result.Add(newRouterEffects(function, args))
		case function.Op != term.OpZero:
			result.add(outcome{m.Invoker.Invoke(function, args, step.Site), m.evaluateLibraryResults(function, step.Site)})
		}
	}
	return result
}

// evaluateLibraryResults returns the results of calling a function that a library built around a callback, as sync.OnceValue does.
func (m *Machine) evaluateLibraryResults(function *term.Term, site *ref.Site) []*term.Term {
	if spec := function.Spec(); spec.Has(catalog.ReturnsFunc) {
		return m.evaluateResults(term.FindArgument(spec, function.Args, catalog.Callback), nil, site)
	}
	return nil
}

func (m *Machine) evaluateResults(callback *term.Term, args []*term.Term, site *ref.Site) []*term.Term {
	var all outcome
	for _, function := range callback.Alternatives() {
		if body := m.FindBody(function); body != nil && len(body.Results) > 0 {
			all.add(outcome{results: m.call(function, slices.Concat(function.Args, args), site).results})
		}
	}
	return all.results
}

// callAndResolve is call, followed by the callbacks that the callee left to its caller and that this function did not receive itself.
func (m *Machine) callAndResolve(function *term.Term, args []*term.Term, site *ref.Site) outcome {
	called := m.call(function, args, site)
	result := outcome{CallEffects: summary.CallEffects{EffectSet: called.EffectSet, BlockingCalls: called.BlockingCalls}}
	for _, effect := range called.Effects {
		if effect.Kind != summary.IndirectCall || m.isSupplied(effect.Call) {
			result.Effects = append(result.Effects, effect)
			continue
		}
		scope := invoke.Scope{Site: site, Frames: effect.Frames, Callback: effect.Call, Args: effect.Args, SurroundingEffects: called.EffectSet}
		if isCaptured := !containsFunction(args, effect.Call); isCaptured && function.Site != nil {
			// The policy is applied where the middleware received the function.
			scope.Site = function.Site
		}
		inner := m.Invoker.RunInScope(scope, cmp.Or(site, effect.Site))
		inner.BlockingCalls = m.propagateAlong(effect.Trace, inner.BlockingCalls)
		for _, innerEffect := range inner.Effects {
			innerEffect.Flags |= effect.Flags & summary.HandlesIdempotency
		}
		result.Add(inner)
	}
	// A value that the callee created appears at this call.
	result.results = term.Map(called.results, func(value *term.Term) *term.Term {
		return value.MapAlternatives(func(alternative *term.Term) *term.Term {
			if alternative.Site == nil || site == nil || slices.Contains(args, alternative) {
				return alternative
			}
			attributed := *alternative
			attributed.Site = site
			return &attributed
		})
	})
	return result
}

// isSupplied reports whether function is an argument of the running function, or of a function that encloses it and is still running.
func (m *Machine) isSupplied(function *term.Term) bool {
	for a := m.current; a != nil; a = a.parent {
		if a.isRunning && containsFunction(a.args[min(a.receiverCount, len(a.args)):], function) {
			return true
		}
	}
	return false
}

func containsFunction(args []*term.Term, function *term.Term) bool {
	return slices.ContainsFunc(args, func(arg *term.Term) bool {
		return arg.Depth >= function.Depth && arg.Contains(func(part *term.Term) bool { return part.Op == term.OpFunc && term.Equal(part, function) })
	})
}

func (m *Machine) runCallback(step *wiring.Step, library, callback, fallback *term.Term) outcome {
	result := outcome{CallEffects: m.Invoker.RunCallback(library, callback, nil, step.Site)}
	if fallback.Op != term.OpZero {
		result.Add(m.Invoker.Invoke(fallback, nil, step.Site))
	}
	var args []*term.Term
	if library.Spec().Is(catalog.Executor) {
		args = summary.ListCallbackArguments(library)
	}
	result.results = m.evaluateResults(callback, args, step.Site)
	return result
}
