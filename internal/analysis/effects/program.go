package effects

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// FindSummary implements summary.Functions.
func (s *Summarizer) FindSummary(t *term.Term) *summary.Func {
	body := s.Source.FindBody(t)
	if body == nil {
		return nil
	}
	s.Values.ComputeResults(body)
	return s.Summarize(body)
}

// program implements invoke.Program for one package.
type program struct{ *Summarizer }

func (p program) CallFunction(function *term.Term, args []*term.Term, site *ref.Site) summary.CallEffects {
	body, symbol := p.Source.FindBody(function), p.Callees.FindFuncSymbol(function)
	switch {
	case symbol != nil && (body == nil || symbol.DeclaredPolicies != 0):
		if len(function.Args) > 0 {
			symbol = cmp.Or(p.Callees.FindImplementation(function.Args[0].Type, symbol), symbol)
		}
		return p.computeSymbolEffects(symbol, args, site)
	case body != nil:
		return p.instantiate(body, args, function.Captured, site, function.Site)
	}
	return summary.CallEffects{EffectSet: catalog.Unknown}
}

// IsSupplied reports whether function comes from the callers of the function that contains site.
func (*Summarizer) IsSupplied(function *term.Term, site *ref.Site) bool {
	root := function.Root()
	if site == nil || root.Op != term.OpParam || !root.Func.Encloses(site.Func) {
		return false
	}
	// Callers can set only the exported fields of an argument. The package's own stores fill the others.
	for t := function; t != root; t = t.Args[0] {
		if t.Op == term.OpField && (t.Var == nil || !t.Var.IsExported || t.IsReceiverField()) {
			return false
		}
	}
	return true
}

// SendsPost implements retryloop.Program.
func (p program) SendsPost(effects summary.CallEffects) bool {
	return slices.ContainsFunc(effects.Effects, func(effect *summary.Effect) bool {
		return effect.Kind == summary.OutboundCall && catalog.IsNonIdempotentMethod(p.Requests.GetRequest(effect.Call).Method)
	})
}

func (p program) IsHandlerValue(function *term.Term) bool { return p.Callees.IsHandlerValue(function) }

func (p program) IsLibraryCall(site *ref.Site) bool { return p.Callees.IsLibraryCall(site) }

func (p program) FindMethod(receiver *term.Term, name string) *term.Term {
	if receiver.Type == nil {
		return nil
	}
	if method := p.Callees.FindMethodBody(p.Callees.GetType(receiver.Type), name); method != nil {
		return method.NewTerm(receiver)
	}
	return nil
}

func (p program) GetClosureEffects(fn *ref.Func) catalog.EffectSet {
	// Leaving a closure out can only add a finding.
	closures := p.Source.GetFuncByRef(fn).SSA.AnonFuncs
	var effects catalog.EffectSet
	for _, closure := range closures[:min(len(closures), term.MaxItems)] {
		effects |= p.Summarize(p.Source.GetFunc(closure)).EffectSet
	}
	return effects
}

func (p program) UsesAttemptCounter(t *term.Term) bool {
	call, ok := p.Source.GetInstruction(t.Definition).(*ssa.Call)
	return ok && t.Op == term.OpCall && p.Loops.UsesAttemptCounter(call)
}

// MayRunDuring is always true, since the values of a function's callers are parameters here, and have no site.
func (program) MayRunDuring(*ref.Site, summary.CallEffects) bool { return true }

func (p program) IsLazy(site *ref.Site) bool {
	instr := p.Source.GetInstruction(site)
	if p.Summarizer.IsLazy(instr) {
		return true
	}
	// A value that a helper generates has the site of the helper's call.
	hasLazy, hasEager := p.classifyGenerators(instr, map[*ssa.Function]generatorUse{})
	return hasLazy && !hasEager
}

// generatorUse is the memoized result of classifyGenerators for one function.
type generatorUse struct{ hasLazy, hasEager bool }

// classifyGenerators reports whether instr leads to a lazy, and to an eager, read of a random source or the clock in this package.
func (s *Summarizer) classifyGenerators(instr ssa.Instruction, visited map[*ssa.Function]generatorUse) (hasLazy, hasEager bool) {
	call, isCall := instr.(*ssa.Call)
	if !isCall {
		return false, false
	}
	symbol := s.Callees.FindCallee(call.Common())
	switch {
	case symbol == nil:
		return false, false
	case !symbol.Body.IsLocal():
		return false, symbol.Spec.Is(catalog.Nondeterministic) || symbol.Spec.Is(catalog.ReadsClock)
	}
	if known, ok := visited[symbol.Body.SSA]; ok {
		return known.hasLazy, known.hasEager
	}
	visited[symbol.Body.SSA] = generatorUse{}
	for inner := range ssautil.Instructions(symbol.Body.SSA) {
		isLazy, isEager := s.classifyGenerators(inner, visited)
		if isEager && s.IsLazy(inner) {
			isLazy, isEager = true, false
		}
		hasLazy, hasEager = hasLazy || isLazy, hasEager || isEager
	}
	visited[symbol.Body.SSA] = generatorUse{hasLazy, hasEager}
	return hasLazy, hasEager
}

// IsLazy reports whether instr runs only after a test of a variable that outlives one attempt of a retry.
func (s *Summarizer) IsLazy(instr ssa.Instruction) bool {
	isVariable := func(v ssa.Value) bool { return ssautil.Is[*ssa.UnOp](v) || ssautil.Is[*ssa.Phi](v) }
	return slices.ContainsFunc(ssautil.ListConditions(instr.Block()), func(condition ssautil.Condition) bool {
		tested, isNil := condition.MatchNilTest()
		testsUnset := tested == nil || isNil && !typesutil.IsError(tested.Type())
		return testsUnset && s.Values.AnyInBackwardSlice(condition.Test, isVariable)
	})
}

func (p program) NoteBackground(function *term.Term, context summary.ExecContext) {
	if function.Op == term.OpFunc && function.Func != nil {
		p.states[function.Func.Index].background |= context
	}
}

func (p program) AddScope(scope *invoke.Scope) {
	if p.current != nil {
		p.current.scopes = append(p.current.scopes, scope)
	}
}

func (p program) NoteLimit(site *ref.Site, reason string) {
	if site != nil {
		p.Source.NoteCallGraphLimit(p.Source.GetFuncByRef(site.Func), reason)
	} else if p.current != nil {
		p.Source.NoteCallGraphLimit(p.current.fn, reason)
	}
}
