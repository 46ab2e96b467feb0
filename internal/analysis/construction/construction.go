// Package construction finds the expressions that construct policies and clients, and lists what they construct.
//
// A construction is the SSA value in which options, builder calls and settings structs end up. It is found by a
// forward walk over def-use edges, within one function. Where a value has several consumers, the nearest one counts.
package construction

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// Finder maps the parts of a construction to the construction.
type Finder struct {
	callees *callee.Classifier
	values  *valueflow.Evaluator
}

// NewFinder returns a Finder for the package that values evaluates.
func NewFinder(callees *callee.Classifier, values *valueflow.Evaluator) *Finder {
	return &Finder{callees: callees, values: values}
}

// FindConstruction follows an option, a builder or a settings struct to the value that it ends up in.
// It returns part itself if nothing consumes it.
func (f *Finder) FindConstruction(part ssa.Value) ssa.Value {
	var visited []ssa.Value
	for !slices.Contains(visited, part) {
		visited = append(visited, part)
		if consumer := f.findConsumer(part); consumer != nil {
			part = consumer
		}
	}
	return part
}

// FindConstructionAt returns the construction that a store, a call or an allocation contributes to.
// It returns nil for any other instruction.
func (f *Finder) FindConstructionAt(instr ssa.Instruction) ssa.Value {
	switch instr := instr.(type) {
	case *ssa.Store:
		return f.FindConstruction(f.values.ComputeAccessPath(instr.Addr).Root)
	case *ssa.Call:
		return f.FindConstruction(f.values.ComputeAccessPath(instr).Root)
	case *ssa.Alloc:
		return f.FindConstruction(instr)
	}
	return nil
}

// findConsumer returns the nearest variable or call that takes part as a setting, or nil.
func (f *Finder) findConsumer(part ssa.Value) ssa.Value {
	var consumer ssa.Value
	ssautil.WalkUses(part, func(user ssa.Instruction, used ssa.Value) ssautil.Action {
		switch user := user.(type) {
		case *ssa.MakeInterface, *ssa.ChangeType, *ssa.ChangeInterface, *ssa.Slice, *ssa.UnOp, *ssa.MakeClosure:
			return ssautil.Follow
		case *ssa.Store:
			consumer = f.findStoreConsumer(user, used)
		case *ssa.Call:
			consumer = f.findCallConsumer(user, used)
		}
		if consumer != nil {
			return ssautil.Stop
		}
		return ssautil.Skip
	})
	return consumer
}

func (f *Finder) findStoreConsumer(store *ssa.Store, part ssa.Value) ssa.Value {
	if store.Val != part {
		return nil
	}
	target := f.values.ComputeAccessPath(store.Addr)
	isWholeVariable, isLocal := len(target.Fields) == 0, ssautil.Is[*ssa.Alloc](target.Root)
	isLibrarySetting := !isWholeVariable && target.Fields[len(target.Fields)-1].Key != ""
	// A predicate belongs to the local struct that holds it, even if that is no library's type.
	isPredicate := ssautil.Is[*ssa.MakeClosure](part)
	switch {
	case isLibrarySetting, isLocal && isWholeVariable, isLocal && isPredicate:
		return target.Root
	}
	return nil
}

func (f *Finder) findCallConsumer(call *ssa.Call, part ssa.Value) ssa.Value {
	symbol := f.callees.FindCallee(call.Common())
	index := slices.Index(ssautil.ListArguments(call.Common()), part)
	switch {
	case symbol == nil, index < 0:
		return nil
	case symbol.Spec == nil:
		if f.acceptsSettings(symbol, part.Type()) {
			return call
		}
		return nil
	case usesFinishedObject(symbol, index), !holdsSettings(symbol.Spec.Role(index)):
		return nil
	case symbol.Spec.Has(catalog.MutatesReceiver) && index > 0:
		return f.values.ComputeAccessPath(call).Root
	}
	return call
}

// acceptsSettings reports whether a first-party function takes an argument of type t as options or as a settings struct.
func (f *Finder) acceptsSettings(symbol *callee.Symbol, t types.Type) bool {
	if symbol.Body == nil {
		return false
	}
	if isOptionList := typesutil.HasUnderlying[*types.Slice](t); isOptionList {
		return true
	}
	configuresPolicy := symbol.Body.IsImported() && len(symbol.Body.Summary.Sinks) > 0
	return configuresPolicy && len(typesutil.ListFields(t)) > 0 && f.callees.GetContainedPolicyKinds(t) == 0
}

// usesFinishedObject reports whether the library function symbol composes, runs or sends through its argument at index.
func usesFinishedObject(symbol *callee.Symbol, index int) bool {
	if symbol.Spec.Is(catalog.Composition) || symbol.IsOutbound() {
		return true
	}
	runsPolicy := symbol.Spec.Is(catalog.Executor) || symbol.Spec.Is(catalog.AcquiresPermit)
	return runsPolicy && index == 0 && symbol.IsMethod()
}

func holdsSettings(role catalog.Role) bool {
	return role == catalog.NestedOptions || role == catalog.Backoff || role == catalog.Schedule || role == catalog.Transport
}
