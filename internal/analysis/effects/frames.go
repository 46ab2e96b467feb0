package effects

import (
	"go/token"
	"go/types"
	"net/http"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/directive"
)

// region is a loop or a held permit: frames that a function's own statements put around some of its calls.
type region struct {
	frames summary.Frames
	// start orders the region among the others.
	start  ssa.Instruction
	covers func(*callee.CallSite) bool
	// features is what a loop refers to.
	features catalog.EffectSet
}

// addLocalFrames wraps the effects of each call in the goroutines, loops, permits and directives around it.
func (s *Summarizer) addLocalFrames(state *funcState) {
	fn := state.fn
	permits := s.listPermitRegions(state)
	regions := append(s.listLoopRegions(state), permits...)
	slices.SortStableFunc(regions, func(a, b region) int { return s.Source.Graph.Compare(b.start, a.start) })
	state.regions = regions
	if s.Source.HasFuncDirective(fn.SSA, directive.Idempotent) {
		state.features |= catalog.UsesIdempotencyKey
	}
	functionFrames := s.listFunctionFrames(state)
	listCacheTests := sync.OnceValue(func() []*ssa.BasicBlock { return s.listCacheTests(fn.SSA) })
	for _, call := range state.calls {
		if ssautil.Is[*ssa.Go](call.Instr) && len(call.Effects) > 0 {
			frames := s.listGoroutineFrames(call)
			if common := call.Instr.Common(); frames.HasContext(summary.Detached) && !common.IsInvoke() {
				program{s}.NoteBackground(s.Values.Evaluate(common.Value), summary.Detached)
			}
			call.CallEffects = call.Wrap(frames...)
		}
		if s.filtersErrors(fn, call) {
			call.CallEffects = call.Wrap(summary.PolicyFrame{Context: summary.FiltersErrors})
		}
		for _, r := range regions {
			if r.covers(call) {
				s.applyRegion(state, r, call)
			}
		}
		if len(call.Effects) > 0 {
			call.CallEffects = call.Wrap(slices.Concat(functionFrames, s.listBranchFrames(call.Instr, call.Has(summary.OutboundCall), listCacheTests))...)
		}
	}
	fn.Summary.AcquiredPermits = s.listAcquiredPermits(state, permits)
}

// GetFeatures returns what the instructions of fn itself refer to.
func (s *Summarizer) GetFeatures(fn *source.FuncInfo) catalog.EffectSet {
	return s.getState(fn).features
}

// NewFrameLister returns a function that lists the frames which the statements of fn put around one of its calls, if that sends.
func (s *Summarizer) NewFrameLister(fn *source.FuncInfo) func(*callee.CallSite) summary.Frames {
	state := s.getState(fn)
	functionFrames := s.listFunctionFrames(state)
	listCacheTests := sync.OnceValue(func() []*ssa.BasicBlock { return s.listCacheTests(fn.SSA) })
	return func(call *callee.CallSite) summary.Frames {
		frames := slices.Concat(functionFrames, s.listBranchFrames(call.Instr, true, listCacheTests))
		for _, r := range slices.Backward(state.regions) {
			if r.covers(call) {
				frames = append(frames, r.frames...)
			}
		}
		if ssautil.Is[*ssa.Go](call.Instr) {
			frames = append(frames, s.listGoroutineFrames(call)...)
		}
		return frames
	}
}

func (s *Summarizer) listLoopRegions(state *funcState) []region {
	var regions []region
	for _, loop := range s.Loops.Classify(state.fn, state.calls, state.features) {
		if len(loop.Frames) == 0 {
			continue
		}
		var covered catalog.EffectSet
		for _, call := range loop.Calls {
			if loop.Covers(call) {
				covered |= call.EffectSet
			}
		}
		r := region{frames: loop.Frames.WithOperation(covered), start: loop.Header.Instrs[0], covers: loop.Covers, features: loop.EffectSet}
		dropRepeatedEffects(loop, state.calls)
		if loop.ReplacesRequest() {
			r.features |= catalog.ResetsBody
		}
		if state.features.Has(catalog.ResetsBody) {
			for _, block := range loop.Blocks {
				for _, instr := range block.Instrs {
					r.features |= s.FindReferencedFeatures(instr) & catalog.ResetsBody
				}
			}
		}
		regions = append(regions, r)
	}
	return regions
}

// dropRepeatedEffects removes the next iteration from the effects of a recursive call, since the frames of loop stand for it.
func dropRepeatedEffects(loop *retryloop.Loop, calls []*callee.CallSite) {
	isContinuation := func(call *callee.CallSite) bool {
		return slices.Contains(loop.Continuations, ssa.Instruction(call.Instr))
	}
	isRepeated := func(effect *summary.Effect) bool {
		return slices.ContainsFunc(calls, func(call *callee.CallSite) bool {
			return !isContinuation(call) && slices.ContainsFunc(call.Effects, func(own *summary.Effect) bool { return own.Site == effect.Site })
		})
	}
	for _, call := range calls {
		if isContinuation(call) {
			call.Effects = slices.DeleteFunc(slices.Clone(call.Effects), isRepeated)
		}
	}
}

func (s *Summarizer) applyRegion(state *funcState, r region, call *callee.CallSite) {
	outermost, function := r.frames[0], state.fn.Ref
	if outermost.Policy == catalog.Retry {
		call.CallEffects = s.Invoker.MarkRetried(call.CallEffects, call.EffectSet|r.features, func(created *ref.Site) bool {
			return outermost.Site.Contains(created) || !created.Func.Encloses(function)
		})
	}
	if outermost.Policy.Has(catalog.Protections) {
		state.scopes = append(state.scopes, &invoke.Scope{
			Site: outermost.Site, Frames: r.frames, Inner: call.CallEffects, SurroundingEffects: state.features, IsDirect: true,
		})
	}
	call.CallEffects = call.Wrap(r.frames...)
}

// filtersErrors reports whether fn may do anything with the error of a supplied callback but return it.
func (s *Summarizer) filtersErrors(fn *source.FuncInfo, call *callee.CallSite) bool {
	if !call.Has(summary.IndirectCall) || !retryloop.CanObserveOutcome(call) || !typesutil.ReturnsError(fn.SSA.Signature) {
		return false
	}
	if s.Source.Graph.FindInnermostLoop(call.Instr.Block()) != nil {
		return false
	}
	returned := s.Simulator.SimulateErrorResult(call.Instr, simulate.Input{Status: http.StatusNotFound, Failure: summary.PlainError})
	return returned != summary.PlainError && returned != summary.TransientError
}

// acceptsTransportErrors reports whether fn is the predicate of a retrying client, and true for every transport error.
func (s *Summarizer) acceptsTransportErrors(fn *source.FuncInfo) bool {
	signature := fn.SSA.Signature
	isPredicate := signature.Results().Len() > 0 && typesutil.IsBasic(signature.Results().At(0).Type(), types.IsBoolean) &&
		typesutil.HasParam(signature, typesutil.IsResponse) && typesutil.HasParam(signature, typesutil.IsError)
	if !isPredicate {
		return false
	}
	accepts, ok := s.Simulator.EvaluatePredicate(fn, simulate.TransportError)
	return ok && accepts
}

// listFunctionFrames lists the frames around every call in a function.
func (s *Summarizer) listFunctionFrames(state *funcState) summary.Frames {
	fn := state.fn
	var context summary.ExecContext
	if fn.Ref.Parent == nil && !fn.Ref.IsHandler && catalog.ProbeMethod.MatchString(fn.Ref.Name) {
		context |= summary.Probe
	}
	if fn.Ref.IsCommand {
		context |= summary.Command
	}
	if s.Source.HasFuncDirective(fn.SSA, directive.Protected) {
		context |= summary.DeclaredProtected
	}
	var frames summary.Frames
	if context != 0 {
		frames = append(frames, summary.PolicyFrame{Context: context})
	}
	if s.Callees.IsBreakerMethod(fn.SSA.Signature) && slices.ContainsFunc(state.calls, runsOperation) {
		frames = append(frames, summary.PolicyFrame{Policy: catalog.Breaker, Value: s.Values.Evaluate(fn.SSA.Params[0])})
	}
	return frames
}

// runsOperation reports whether call sends, or runs a supplied callback.
func runsOperation(call *callee.CallSite) bool {
	return call.Has(summary.OutboundCall) || call.Has(summary.IndirectCall)
}

// listGoroutineFrames detaches a goroutine from the frames of its caller, unless the caller waits for it.
func (s *Summarizer) listGoroutineFrames(spawn *callee.CallSite) summary.Frames {
	isAwaited, hasTimer := s.FindGoroutineWait(spawn.Instr)
	switch {
	case !isAwaited:
		return summary.Frames{{Context: summary.Detached, Site: s.Source.GetSite(spawn.Instr)}}
	case hasTimer && spawn.Has(summary.IndirectCall):
		return summary.Frames{{Policy: catalog.Timeout, Value: term.Unknown}}
	}
	return nil
}

// FindGoroutineWait reports whether the function blocks after the go statement spawn, and whether it has a timer or deadline.
func (s *Summarizer) FindGoroutineWait(spawn ssa.Instruction) (isAwaited, hasTimer bool) {
	for instr := range ssautil.Instructions(spawn.Parent()) {
		blocks := false
		switch instr := instr.(type) {
		case *ssa.Select:
			blocks = instr.Blocking
		case *ssa.UnOp:
			blocks = instr.Op == token.ARROW
		case *ssa.Call:
			if symbol := s.Callees.FindCallee(instr.Common()); symbol != nil {
				blocks = symbol.Func.Name() == catalog.WaitMethod
				// A timer has a result to wait on, and a plain sleep has none.
				startsTimer := symbol.Spec.Is(catalog.Sleeps) && symbol.Func.Signature().Results().Len() > 0
				setsDeadline := symbol.Spec.Is(catalog.DerivesContext) && symbol.Spec.Policy == catalog.Timeout
				hasTimer = hasTimer || startsTimer || setsDeadline
			}
		}
		isAwaited = isAwaited || blocks && s.Source.Graph.Precedes(spawn, instr)
	}
	return isAwaited, hasTimer
}

// listBranchFrames lists the contexts that follow from the conditions on the path to call.
func (s *Summarizer) listBranchFrames(call ssa.Instruction, maySend bool, listCacheTests func() []*ssa.BasicBlock) summary.Frames {
	var context summary.ExecContext
	block := call.Block()
	if slices.ContainsFunc(ssautil.ListConditions(block), s.isPolicyAbsent) {
		context |= summary.DeclaredProtected
	}
	if maySend && s.isInWorkerLoop(call) {
		context |= summary.Worker
	}
	canSkipCall := func(test *ssa.BasicBlock) bool { return s.Source.Graph.CanSkip(test, block) }
	if maySend && slices.ContainsFunc(listCacheTests(), canSkipCall) {
		context |= summary.Cached
	}
	if context == 0 {
		return nil
	}
	return summary.Frames{{Context: context}}
}

// isPolicyAbsent reports whether condition shows that an injected policy is nil, or is missing from its registry.
func (s *Summarizer) isPolicyAbsent(condition ssautil.Condition) bool {
	if value, isNil := condition.MatchNilTest(); isNil {
		return s.isInjectedPolicy(value.Type())
	}
	found, ok := condition.Test.(*ssa.Extract)
	if !ok || condition.IsTrue {
		return false
	}
	lookup, ok := found.Tuple.(*ssa.Lookup)
	if !ok {
		return false
	}
	registry, ok := lookup.X.Type().Underlying().(*types.Map)
	return ok && s.Callees.IsPolicyType(registry.Elem())
}

// isInjectedPolicy reports whether t is a policy, or an interface that runs callbacks.
func (s *Summarizer) isInjectedPolicy(t types.Type) bool {
	takesCallback := func(method *types.Func) bool { return typesutil.HasParam(method.Signature(), typesutil.IsFunc) }
	return s.Callees.IsPolicyType(t) || types.IsInterface(t) && slices.ContainsFunc(typesutil.ListMethods(t), takesCallback)
}

// maxCacheTests bounds the cache tests of one function. A call behind a later one counts as uncached, the worst case.
const maxCacheTests = 64

// listCacheTests lists the blocks of fn that branch on the clock or on a lookup.
func (s *Summarizer) listCacheTests(fn *ssa.Function) []*ssa.BasicBlock {
	var tests []*ssa.BasicBlock
	for _, block := range fn.Blocks {
		branch, ok := ssautil.GetTerminator(block).(*ssa.If)
		if !ok || len(tests) >= maxCacheTests {
			continue
		}
		tested, _ := ssautil.Condition{Test: branch.Cond}.MatchNilTest()
		if testsError := tested != nil && typesutil.IsError(tested.Type()); !testsError && s.Values.AnyInBackwardSlice(branch.Cond, s.consultsCache) {
			tests = append(tests, block)
		}
	}
	return tests
}

func (s *Summarizer) consultsCache(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	if !ok {
		lookup, ok := v.(*ssa.Lookup)
		return ok && lookup.CommaOk
	}
	symbol := s.Callees.FindCallee(call.Common())
	if symbol == nil {
		return false
	}
	effects := symbol.Effects
	if symbol.Body != nil {
		effects = s.Summarize(symbol.Body).EffectSet
	}
	results, _ := call.Type().(*types.Tuple)
	isLookup := results.Len() > 1 && typesutil.IsBasic(results.At(results.Len()-1).Type(), types.IsBoolean)
	readsClock := effects.Has(catalog.UsesClock) || symbol.Func.Name() == catalog.ClockMethod
	return !effects.Has(catalog.Outbound) && (isLookup || readsClock || symbol.Spec.Is(catalog.RateLimitCheck))
}
