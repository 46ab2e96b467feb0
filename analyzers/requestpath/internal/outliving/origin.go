package outliving

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// origin says where a context, or the context of a request, comes from.
type origin uint8

const (
	// fromElsewhere is not provably the request's context. It absorbs the other origins.
	fromElsewhere origin = iota
	fromRequest
	// fromLimitedRequest is derived from the request's context with a timeout or a cancel function.
	fromLimitedRequest
)

// carriesContext reports whether a value of type t is a context, a request or a framework's wrapper of one.
func carriesContext(t types.Type) bool {
	spec, _ := typesutil.LookupTypeSpec(t)
	isWriter := typesutil.IsNamed(t, "net/http", "ResponseWriter")
	return typesutil.IsContext(t) || typesutil.IsRequest(t) || spec.Is(catalog.HandlerParam) && !isWriter
}

// findContextArgument returns the index of the argument of call that carries the request's context, or -1. A receiver counts.
func (f *finder) findContextArgument(call ssa.CallInstruction) int {
	return slices.IndexFunc(ssautil.ListArguments(call.Common()), func(argument ssa.Value) bool { return f.findOrigin(argument) != fromElsewhere })
}

func (f *finder) findOrigin(value ssa.Value) origin {
	if !carriesContext(value.Type()) {
		return fromElsewhere
	}
	return f.traceOrigin(value, map[ssa.Value]bool{})
}

func (f *finder) traceOrigin(value ssa.Value, isVisited map[ssa.Value]bool) origin {
	if isVisited[value] {
		// The first visit contributes the origin.
		return fromRequest
	}
	isVisited[value] = true
	if param, ok := value.(*ssa.Parameter); ok {
		return f.origins[param]
	}
	parents, isLimited := f.listParents(value)
	result := fromRequest
	if isLimited {
		result = fromLimitedRequest
	}
	for _, parent := range parents {
		parentOrigin := f.traceOrigin(parent, isVisited)
		if parentOrigin == fromElsewhere {
			return fromElsewhere
		}
		result = max(result, parentOrigin)
	}
	if len(parents) == 0 {
		return fromElsewhere
	}
	return result
}

// listParents lists the values that value takes its context from, and says whether it adds a timeout or a cancel function.
func (f *finder) listParents(value ssa.Value) (parents []ssa.Value, isLimited bool) {
	switch value := value.(type) {
	case *ssa.Phi:
		return value.Edges, false
	case *ssa.Extract:
		return []ssa.Value{value.Tuple}, false
	case *ssa.UnOp:
		if field, ok := value.X.(*ssa.FieldAddr); ok && carriesContext(field.X.Type()) && typesutil.IsRequest(value.Type()) {
			return []ssa.Value{field.X}, false
		}
		return f.listStoredValues(value), false
	case *ssa.Call:
		if index := f.findParentIndex(value); index >= 0 {
			derives := f.Callees.FindCallee(value.Common()).Spec.Is(catalog.DerivesContext)
			return ssautil.ListArguments(value.Common())[index : index+1], derives && value.Call.Signature().Results().Len() > 1
		}
	}
	return nil, false
}

// listStoredValues lists what is assigned to the local variable that load reads.
func (f *finder) listStoredValues(load *ssa.UnOp) (values []ssa.Value) {
	path := f.Values.ComputeAccessPath(load)
	if !ssautil.Is[*ssa.Alloc](path.Root) || len(path.Fields) > 0 || path.IsIndexed {
		return nil
	}
	for _, write := range f.Values.ListWrites(path.Root) {
		if write.ReplacesWhole() {
			values = append(values, write.Value)
		}
	}
	return values
}

// findParentIndex returns the index of the argument whose cancellation also cancels the result of call, or -1.
func (f *finder) findParentIndex(call *ssa.Call) int {
	symbol, arguments := f.Callees.FindCallee(call.Common()), ssautil.ListArguments(call.Common())
	// Only a library is known to keep the cancellation. A helper may detach the context.
	if symbol == nil || symbol.Spec.Is(catalog.RootContext) || symbol.Body != nil || symbol.IsOutbound() {
		return -1
	}
	isKnown := symbol.Effects&^(catalog.Pure|catalog.Telemetry) == 0
	if index := slices.IndexFunc(arguments, func(argument ssa.Value) bool { return typesutil.IsContext(argument.Type()) }); index >= 0 && isKnown {
		return index
	}
	// This is an accessor, such as the Context of a request. A framework's own context is not always canceled.
	isAccessor := symbol.IsMethod() && len(arguments) == 1 && carriesContext(arguments[0].Type())
	if isAccessor && (typesutil.IsRequest(arguments[0].Type()) || typesutil.IsRequest(call.Type())) {
		return 0
	}
	return -1
}

// findEntry follows the context of call back through the derivations in goroutine, which is nil for a bare go statement.
// It returns the call that receives the context from outside, or nil if that context has a limit of its own.
func (f *finder) findEntry(call ssa.CallInstruction, goroutine *ssa.Function) (entry ssa.CallInstruction, index int) {
	index = f.findContextArgument(call)
	for isVisited := map[ssa.CallInstruction]bool{}; !isVisited[call]; {
		isVisited[call] = true
		argument := ssautil.ListArguments(call.Common())[index]
		derivation := f.findDerivation(argument)
		isAccessor := derivation != nil && len(ssautil.ListArguments(derivation.Common())) == 1
		if derivation == nil || isAccessor || !ssautil.Encloses(goroutine, derivation.Parent()) {
			if f.findOrigin(argument) == fromRequest {
				return call, index
			}
			break
		}
		call, index = derivation, f.findParentIndex(derivation)
	}
	return nil, 0
}

// findDerivation returns the one call that derives value from another context, or nil.
func (f *finder) findDerivation(value ssa.Value) *ssa.Call {
	for isVisited := map[ssa.Value]bool{}; !isVisited[value]; {
		isVisited[value] = true
		parents, _ := f.listParents(value)
		if len(parents) != 1 {
			break
		}
		if call, ok := value.(*ssa.Call); ok {
			return call
		}
		value = parents[0]
	}
	return nil
}
