// Package effects computes what each function leads to: its outbound calls and callback invocations, each
// with the policies around it.
//
// Summaries are built bottom-up and on demand. The call graph is discovered while summarizing, its strongly
// connected components are found with Tarjan's algorithm, and each component is iterated from empty
// summaries to a fixed point. Interface calls are resolved from the values that the package itself stores.
//
// A function keeps at most maxEffects effects, and a component is iterated at most maxRounds times.
// Either bound is recorded as a limit on the function.
package effects

import (
	"fmt"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/blocking"
	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/readonly"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

const (
	maxEffects = 2000
	maxRounds  = 32
)

// Summarizer computes the effects of the functions of one package.
type Summarizer struct {
	Source    *source.Package
	Callees   *callee.Classifier
	Values    *valueflow.Evaluator
	Requests  *request.Reader
	Invoker   *invoke.Invoker
	Simulator *simulate.Simulator
	Loops     *retryloop.Classifier
	Blocking  *blocking.Analyzer

	channels *channelIndex
	features *featureScanner
	// states is indexed by ref.Func.Index.
	states []funcState
	// stack holds the functions whose component is not finished, and current is the one being summarized.
	stack   []*funcState
	current *funcState

	hasRemoteImplementation map[*callee.Symbol]bool
	scopes                  []*invoke.Scope
	calledClients           []string
}

type progress uint8

const (
	notVisited progress = iota
	onStack
	finished
)

// funcState is the state of one local function.
type funcState struct {
	fn       *source.FuncInfo
	progress progress
	// stackIndex is its position on the stack, and lowLink the lowest position that it depends on.
	stackIndex, lowLink int
	isRecursive         bool

	calls []*callee.CallSite
	// compositions holds the effects of the functions that a middleware returns here.
	compositions []*callee.CallSite
	scopes       []*invoke.Scope
	features     catalog.EffectSet
	// regions are in order from the innermost to the outermost.
	regions []region

	isReached  bool
	background summary.ExecContext
}

// NewSummarizer summarizes every function of pkg and marks its adapters.
func NewSummarizer(pkg *source.Package, callees *callee.Classifier, values *valueflow.Evaluator) *Summarizer {
	s := &Summarizer{
		Source: pkg, Callees: callees, Values: values, Blocking: blocking.NewAnalyzer(pkg, callees, values),
		channels:                newChannelIndex(pkg, values),
		features:                newFeatureScanner(pkg, callees, values),
		states:                  make([]funcState, len(pkg.Functions)),
		hasRemoteImplementation: map[*callee.Symbol]bool{},
	}
	s.Requests = request.NewReader(values.Terms, s)
	s.Invoker = invoke.NewInvoker(values.Terms, s.Requests, program{s})
	s.Simulator = simulate.NewSimulator(pkg, callees, values, s)
	s.Loops = retryloop.NewClassifier(pkg, callees, values, s.Simulator, program{s})
	for i, fn := range pkg.Functions {
		s.states[i].fn = fn
	}
	var scopes invoke.ScopeSet
	for _, fn := range pkg.Functions {
		s.Summarize(fn)
		for _, scope := range s.getState(fn).scopes {
			s.Invoker.Merge(&scopes, scope)
		}
	}
	s.scopes = scopes.Scopes
	s.markAdapters()
	return s
}

func (s *Summarizer) getState(fn *source.FuncInfo) *funcState { return &s.states[fn.Ref.Index] }

// ListCallSites lists the calls in the local function fn, each with its effects.
func (s *Summarizer) ListCallSites(fn *source.FuncInfo) []*callee.CallSite {
	return s.getState(fn).calls
}

// ListCompositions lists the calls in fn that return a function, each with the effects of calling that function.
func (s *Summarizer) ListCompositions(fn *source.FuncInfo) []*callee.CallSite {
	return s.getState(fn).compositions
}

// ListScopes lists the operations that the package runs under policies.
func (s *Summarizer) ListScopes() []*invoke.Scope { return s.scopes }

// IsReached reports whether some function of the package is seen to run fn.
func (s *Summarizer) IsReached(fn *source.FuncInfo) bool { return s.getState(fn).isReached }

// GetBackgroundContext returns the contexts in which the package runs fn apart from its caller.
func (s *Summarizer) GetBackgroundContext(fn *source.FuncInfo) summary.ExecContext {
	return s.getState(fn).background
}

// Summarize returns the summary of fn with its Effects, EffectSet and AcquiredPermits filled in.
// Inside a recursive component, that is the current approximation.
func (s *Summarizer) Summarize(fn *source.FuncInfo) *summary.Func {
	if fn.IsImported() {
		return fn.Summary
	}
	state := s.getState(fn)
	switch state.progress {
	case notVisited:
		s.visit(state)
	case onStack:
		state.isRecursive = true
	}
	if state.progress == onStack {
		s.current.lowLink = min(s.current.lowLink, state.lowLink)
	}
	return fn.Summary
}

// visit summarizes state and, if it is the root of its component, finishes the component.
func (s *Summarizer) visit(state *funcState) {
	state.progress, state.stackIndex, state.lowLink = onStack, len(s.stack), len(s.stack)
	s.stack = append(s.stack, state)
	s.computeSummary(state)
	isRoot := func() bool { return state.lowLink == state.stackIndex }
	if isRoot() && state.isRecursive {
		s.iterateComponent(state)
	}
	if isRoot() {
		for _, member := range s.stack[state.stackIndex:] {
			member.progress = finished
		}
		s.stack = s.stack[:state.stackIndex]
	}
}

// iterateComponent recomputes the summaries of the component of root until none changes.
// It stops early if a round shows that the component is part of a larger one.
func (s *Summarizer) iterateComponent(root *funcState) {
	for round := range maxRounds {
		s.Simulator.Reset()
		clear(s.hasRemoteImplementation)
		members := slices.Clone(s.stack[root.stackIndex:])
		// Alternating the direction carries an effect around a long cycle in few rounds.
		if round%2 == 0 {
			slices.Reverse(members)
		}
		isChanged := false
		for _, member := range members {
			before := computeSignature(member.fn.Summary)
			s.computeSummary(member)
			isChanged = isChanged || !before.equals(computeSignature(member.fn.Summary))
			root.lowLink = min(root.lowLink, member.lowLink)
		}
		if hasNewMembers := len(s.stack)-root.stackIndex > len(members); !isChanged && !hasNewMembers || root.lowLink < root.stackIndex {
			return
		}
	}
	s.Source.NoteCallGraphLimit(root.fn, fmt.Sprintf("its recursion has no fixed point after %d rounds", maxRounds))
}

// signature is the finite part of a summary, by which a fixed point is detected. Terms can grow without bound.
type signature struct {
	effectSet   catalog.EffectSet
	permitCount int
	effects     map[effectSignature]bool
}

type effectSignature struct {
	site   *ref.Site
	kind   summary.EffectKind
	flags  summary.EffectFlags
	frames summary.FrameKinds
}

func computeSignature(fn *summary.Func) signature {
	result := signature{fn.EffectSet, len(fn.AcquiredPermits), map[effectSignature]bool{}}
	for _, effect := range fn.Effects {
		result.effects[effectSignature{effect.Site, effect.Kind, effect.Flags, effect.Frames.Kinds()}] = true
	}
	return result
}

func (a signature) equals(b signature) bool {
	return a.effectSet == b.effectSet && a.permitCount == b.permitCount && maps.Equal(a.effects, b.effects)
}

func (s *Summarizer) computeSummary(state *funcState) {
	caller, budget := s.current, &s.Values.Terms.Budget
	s.current = state
	defer func() { s.current = caller }()
	defer budget.Resume(budget.Suspend())

	fn := state.fn
	state.calls, state.compositions, state.scopes = nil, nil, nil
	state.features = s.features.scanFunction(fn.SSA)
	for instr := range ssautil.Instructions(fn.SSA) {
		if call, ok := instr.(ssa.CallInstruction); ok {
			state.calls = append(state.calls, &callee.CallSite{Instr: call, CallEffects: s.computeCallEffects(call)})
		}
	}
	s.addLocalFrames(state)

	all := summary.CallEffects{EffectSet: state.features}
	for _, call := range state.calls {
		call.BlockingCalls = s.Blocking.ListInherited(call)
		if call.Has(summary.OutboundCall) && readonly.IsReadOnly(s.Callees, call.Instr) {
			call.CallEffects = call.WithFlags(summary.ReadOnly)
		}
		all.Add(call.CallEffects)
		// A helper that sends nothing may still set the key on a request.
		if len(call.Effects) == 0 {
			state.features |= call.EffectSet & catalog.UsesIdempotencyKey
		}
	}
	if state.features.Has(catalog.UsesIdempotencyKey) {
		for _, effect := range all.Effects {
			effect.Flags |= summary.HandlesIdempotency
		}
	}
	if all.EffectSet.Has(catalog.UsesIdempotencyKey) && s.acceptsTransportErrors(fn) {
		// Whatever the predicate tests of a response, it repeats every request that gets none.
		all.EffectSet &^= catalog.UsesIdempotencyKey
	}
	effects, isTruncated := s.Invoker.Deduplicate(all.Effects)
	if isTruncated || len(effects) > maxEffects {
		s.Source.NoteCallGraphLimit(fn, fmt.Sprintf("it leads to more than %d outbound calls, or to too many variants of one", maxEffects))
		effects, all.EffectSet = effects[:min(len(effects), maxEffects)], all.EffectSet|catalog.Unknown
	}
	fn.Summary.Effects, fn.Summary.EffectSet, fn.Summary.BlockingCalls = effects, all.EffectSet, all.BlockingCalls
}
