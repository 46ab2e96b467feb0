package escape

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// PerCallAllocation is a stateful object that is created for one call and then dropped.
type PerCallAllocation struct {
	ref.Range
	Kind catalog.PolicyKind
	// Constructor names the function that returns the object. It is empty for a literal and for a library's constructor.
	Constructor string
	// OverwrittenField names the field or variable in which each call replaces the previous object, if there is one.
	OverwrittenField string
	// IsInLoop says that each iteration of a loop creates the object.
	IsInLoop bool
}

func (a *Analyzer) collectPerCallAllocations(fn *source.FuncInfo) {
	for object, alloc := range a.trackAllocations(fn) {
		definition := object.definition
		allocation := &PerCallAllocation{Kind: alloc.Policy, IsInLoop: a.effects.Loops.IsInEventLoop(definition)}
		switch {
		case object.has(summary.Returned):
			// The callers decide its lifetime.
			continue
		case object.has(summary.Escapes):
			if allocation.OverwrittenField = a.findOverwrittenField(fn, object); allocation.OverwrittenField == "" {
				continue
			}
		case !object.has(summary.Used):
			continue
		case alloc.IsGenericSemaphore && !object.has(summary.UsedByOutboundCall):
			// A semaphore is a bulkhead only around an outbound call.
			continue
		}
		functionRunsOnce := fn.Ref.RunsAtStartup || a.isOneShot
		isCreatedOnce := functionRunsOnce && !allocation.IsInLoop
		if isCreatedOnce || a.ReplacesMissingPolicy(definition) {
			continue
		}
		site := a.source.GetSite(definition)
		allocation.Range = a.source.FindRange(definition)
		if ssautil.Is[*ssa.Call](definition) && !a.callees.IsLibraryCall(site) {
			allocation.Constructor = a.callees.FormatCallee(definition)
		}
		a.PerCallAllocations, a.perCallSites[site] = append(a.PerCallAllocations, allocation), true
	}
}

// findOverwrittenField returns the name of the field or variable that fn sets to object before each call through it, or "".
func (a *Analyzer) findOverwrittenField(fn *source.FuncInfo, object *tracker) string {
	if len(object.escapingStores) != 1 || catalog.SetUp.MatchString(fn.Ref.Name) {
		return ""
	}
	store := object.escapingStores[0]
	// Storing the result of append keeps the earlier objects.
	isAppended := typesutil.HasUnderlying[*types.Slice](store.Val.Type())
	if isAppended || store.Parent() != fn.SSA {
		return ""
	}
	graph, site := a.source.Graph, a.source.GetSite(object.definition)
	isUsedAfterStore := slices.ContainsFunc(a.effects.ListCallSites(fn), func(call *callee.CallSite) bool {
		isInSameLoop := graph.FindInnermostLoop(call.Instr.Block()) == graph.FindInnermostLoop(store.Block())
		return isInSameLoop && graph.Dominates(store, call.Instr) && usesObject(call, site)
	})
	if !isUsedAfterStore {
		return ""
	}
	destination := a.values.ComputeAccessPath(store.Addr)
	if len(destination.Fields) > 0 {
		return destination.Fields[len(destination.Fields)-1].Name
	}
	return destination.Root.Name()
}

// usesObject reports whether the object created at site is a client or a policy of some effect of call.
func usesObject(call *callee.CallSite, site *ref.Site) bool {
	isObject := func(t *term.Term) bool { return t.Site == site }
	isObjectFrame := func(frame summary.PolicyFrame) bool { return frame.Value != nil && frame.Value.Contains(isObject) }
	return slices.ContainsFunc(call.Effects, func(effect *summary.Effect) bool {
		return effect.Call.Contains(isObject) || slices.ContainsFunc(effect.Frames, isObjectFrame)
	})
}

// ReplacesMissingPolicy reports whether instr runs only when the caller supplied no client or policy.
func (a *Analyzer) ReplacesMissingPolicy(instr ssa.Instruction) bool {
	isMap := func(v ssa.Value) bool { return typesutil.HasUnderlying[*types.Map](v.Type()) }
	return slices.ContainsFunc(ssautil.ListConditions(instr.Block()), func(condition ssautil.Condition) bool {
		tested, isNil := condition.MatchNilTest()
		if !isNil || a.callees.GetContainedPolicyKinds(tested.Type()) == 0 {
			return false
		}
		// A nil from a map is a cache miss, and no omitted argument.
		return a.DependsOnParam(tested) && !a.values.AnyInBackwardSlice(tested, isMap)
	})
}

// DependsOnParam reports whether v comes from the caller, rather than being lazily initialized state of the receiver.
func (a *Analyzer) DependsOnParam(v ssa.Value) bool {
	return slices.ContainsFunc(a.values.Evaluate(v).Alternatives(), func(value *term.Term) bool {
		isPrivateState := value.Op == term.OpField && value.Var != nil && !value.Var.IsExported && value.IsReceiverField()
		return value.HasFreeVars && !isPrivateState
	})
}
