package escape

import (
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/effects"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// statefulKinds are the objects that work only if they outlive a call.
const statefulKinds = catalog.Breaker | catalog.Bulkhead | catalog.Limiter | catalog.Pool

// allocSet is the lattice element for what a function creates and returns. Both parts only grow.
type allocSet struct {
	allocs []summary.ReturnedAlloc
	// cachedKinds are the kinds of object that the function stores in a map and also returns.
	cachedKinds catalog.PolicyKind
}

// add adds alloc, and reports whether it is new.
func (s *allocSet) add(alloc summary.ReturnedAlloc) bool {
	if len(s.allocs) >= term.MaxAlternatives {
		// The unconditional allocation is the worst case, and there are finitely many of those.
		alloc.Precondition = nil
	}
	if slices.ContainsFunc(s.allocs, func(member summary.ReturnedAlloc) bool { return isSameAlloc(member, alloc) }) {
		return false
	}
	s.allocs = append(s.allocs, alloc)
	return true
}

func isSameAlloc(a, b summary.ReturnedAlloc) bool {
	if a.Precondition == nil || b.Precondition == nil {
		return a == b
	}
	return a.Policy == b.Policy && a.IsGenericSemaphore == b.IsGenericSemaphore && term.Equal(a.Precondition, b.Precondition)
}

func joinAllocSets(current, next allocSet) (allocSet, bool) {
	hasGrown := next.cachedKinds&^current.cachedKinds != 0
	current.cachedKinds |= next.cachedKinds
	for _, alloc := range next.allocs {
		hasGrown = current.add(alloc) || hasGrown
	}
	return current, hasGrown
}

// ListReturnedAllocs lists the stateful objects that fn creates and returns without keeping them.
func (a *Analyzer) ListReturnedAllocs(fn *source.FuncInfo) []summary.ReturnedAlloc {
	if fn.IsImported() {
		return fn.Summary.ReturnedAllocs
	}
	set := a.returnedAllocs.solve(fn)
	// A get-or-create function is no constructor, even if one of its paths does not store the object.
	return slices.DeleteFunc(slices.Clone(set.allocs), func(alloc summary.ReturnedAlloc) bool { return set.cachedKinds.Has(alloc.Policy) })
}

func (a *Analyzer) computeReturnedAllocs(fn *source.FuncInfo) allocSet {
	var set allocSet
	if fn.SSA.Signature.Results().Len() == 0 {
		return set
	}
	for object, alloc := range a.trackAllocations(fn) {
		switch {
		case !object.has(summary.Returned):
		case object.has(summary.StoredInMap):
			set.cachedKinds |= alloc.Policy
		case !object.has(summary.Escapes):
			if alloc.Precondition == nil {
				alloc.Precondition = a.findPrecondition(object.definition)
			}
			set.add(alloc)
		}
	}
	return set
}

// findPrecondition returns a parameter, or a field of one, that is set whenever instr runs, or nil.
func (a *Analyzer) findPrecondition(instr ssa.Instruction) *term.Term {
	for _, condition := range ssautil.ListConditions(instr.Block()) {
		tested, isUnset := condition.MatchUnsetTest()
		if tested == nil || isUnset {
			continue
		}
		if value := a.values.Evaluate(tested); value.Root().Op == term.OpParam {
			return value
		}
	}
	return nil
}

// trackAllocations yields each stateful object that an instruction of fn creates, with the escape state of its result.
func (a *Analyzer) trackAllocations(fn *source.FuncInfo) iter.Seq2[*tracker, summary.ReturnedAlloc] {
	return func(yield func(*tracker, summary.ReturnedAlloc) bool) {
		for instr := range ssautil.Instructions(fn.SSA) {
			allocs := a.listAllocs(instr)
			if len(allocs) == 0 {
				continue
			}
			object := a.trackValue(instr.(ssa.Value))
			for _, alloc := range allocs {
				if !yield(object, alloc) {
					return
				}
			}
		}
	}
}

// listAllocs lists the stateful objects that instr creates.
func (a *Analyzer) listAllocs(instr ssa.Instruction) []summary.ReturnedAlloc {
	switch instr := instr.(type) {
	case *ssa.Alloc:
		if kind := a.findStatefulKind(instr); kind != 0 && a.source.IsAnonymousAlloc(instr) {
			return []summary.ReturnedAlloc{{Policy: kind}}
		}
	case *ssa.MakeChan:
		if a.effects.IsSemaphore(instr) {
			return []summary.ReturnedAlloc{{Policy: catalog.Bulkhead, IsGenericSemaphore: true}}
		}
	case *ssa.Call:
		return a.listCallAllocs(instr)
	}
	return nil
}

// findStatefulKind returns the kind of stateful struct that alloc allocates, or zero.
func (a *Analyzer) findStatefulKind(alloc *ssa.Alloc) catalog.PolicyKind {
	spec, _ := typesutil.LookupTypeSpec(alloc.Type())
	switch {
	case a.callees.IsBreakerType(alloc.Type()):
		return catalog.Breaker
	case !isStatefulConstructor(spec):
		return 0
	case a.effects.Requests.ReadOptions(a.values.Evaluate(alloc)).IsSet(catalog.DisablesPooling):
		return 0
	}
	return spec.Policy
}

func isStatefulConstructor(spec *catalog.SymbolSpec) bool {
	return spec.Is(catalog.Constructor) && spec.Has(catalog.Stateful)
}

func (a *Analyzer) listCallAllocs(call *ssa.Call) []summary.ReturnedAlloc {
	symbol := a.callees.FindCallee(call.Common())
	switch {
	case symbol == nil:
		if literal := a.source.GetFunc(call.Call.StaticCallee()); literal != nil {
			return a.ListReturnedAllocs(literal)
		}
	case isStatefulConstructor(symbol.Spec) && !a.replacesTransport(call, symbol.Spec):
		return []summary.ReturnedAlloc{{Policy: symbol.Spec.Policy & statefulKinds, IsGenericSemaphore: symbol.Spec.Has(catalog.GenericSemaphore)}}
	case symbol.Body != nil:
		return a.instantiateAllocs(symbol.Body, call)
	case call.Call.IsInvoke() && effects.IsUserInterfaceMethod(symbol) && mayReturnObject(call):
		if implementation := a.findSoleImplementation(call, symbol); implementation != nil {
			return a.instantiateAllocs(implementation, call)
		}
	}
	return nil
}

func mayReturnObject(call *ssa.Call) bool {
	results := call.Call.Signature().Results()
	return results.Len() > 0 && !typesutil.IsScalar(results.At(0).Type())
}

// findSoleImplementation returns the body of method that every value which the package stores in the receiver of call has, or nil.
func (a *Analyzer) findSoleImplementation(call *ssa.Call, method *callee.Symbol) *source.FuncInfo {
	var sole *source.FuncInfo
	for _, receiver := range a.values.Terms.ResolveAlternatives(a.values.Evaluate(call.Call.Value)) {
		concrete := a.callees.FindImplementation(receiver.Type, method)
		if concrete == nil || concrete.Body == nil || sole != nil && sole != concrete.Body {
			return nil
		}
		sole = concrete.Body
	}
	return sole
}

// replacesTransport reports whether the retrying client that call creates gets a transport in place of its own pool.
func (a *Analyzer) replacesTransport(call *ssa.Call, spec *catalog.SymbolSpec) bool {
	return spec.Policy.Has(catalog.Retry) && a.effects.Requests.ReadOptions(a.values.Evaluate(call)).Values[catalog.Transport] != nil
}

// instantiateAllocs lists the objects that constructor can create with the arguments of call.
func (a *Analyzer) instantiateAllocs(constructor *source.FuncInfo, call *ssa.Call) []summary.ReturnedAlloc {
	var allocs []summary.ReturnedAlloc
	for _, alloc := range a.ListReturnedAllocs(constructor) {
		if alloc.Precondition != nil {
			substitution := a.values.Terms.NewSubstitution(constructor.Summary.Owner, a.values.EvaluateArguments(call), nil)
			alloc.Precondition = substitution.Apply(alloc.Precondition)
			if alloc.Precondition.IsZero() {
				continue
			}
			if alloc.Precondition.Root().Op != term.OpParam {
				alloc.Precondition = nil
			}
		}
		allocs = append(allocs, alloc)
	}
	return allocs
}
