package singleton

import (
	"go/token"
	"go/types"
	"net/url"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// statefulPolicies are the policies through which one system's failures affect another.
const statefulPolicies = catalog.Breaker | catalog.Bulkhead

// adapterFinder finds the constructions of adapters and what they are built from, for R-RES-ISO-X1.
type adapterFinder struct {
	*model.Code
	// addressTerms makes equal terms identical, so that they compare with ==.
	addressTerms term.Set
	// isVisiting holds the decorators that are being unwrapped, since one can be assigned to its own field.
	isVisiting map[ssa.Instruction]bool
}

// adapterConstruction is a literal or a call that creates an adapter from inputs.
type adapterConstruction struct {
	instr   ssa.Instruction
	adapter *summary.Adapter
	inputs  []ssa.Value
	// wrapped is the construction of the adapter inside a decorator, or nil.
	wrapped *adapterConstruction
}

// statefulObject is a breaker, a bulkhead or an HTTP client. Two with equal identities are the same object.
type statefulObject struct {
	identity any
	kind     catalog.PolicyKind
}

// findAdapter returns the description of t if that is an adapter or a pointer to one, or else nil.
func (f *adapterFinder) findAdapter(t types.Type) *summary.Adapter {
	if declared := typesutil.FindTypeName(t); declared != nil {
		return f.Callees.GetTypeFact(declared).Adapter
	}
	return nil
}

// findConstruction returns the adapter, or the decorator of one, that instr creates, or nil.
func (f *adapterFinder) findConstruction(instr ssa.Instruction) *adapterConstruction {
	if construction := f.findAdapterConstruction(instr); construction != nil {
		return construction
	}
	return f.findDecoratorConstruction(instr)
}

func (f *adapterFinder) findAdapterConstruction(instr ssa.Instruction) *adapterConstruction {
	switch instr := instr.(type) {
	case *ssa.Alloc:
		adapter := f.findAdapter(instr.Type())
		if adapter == nil || !f.Source.IsAnonymousAlloc(instr) {
			return nil
		}
		return &adapterConstruction{instr: instr, adapter: adapter, inputs: f.listStoredValues(instr)}
	case *ssa.Call:
		if adapter := f.findReturnedAdapter(instr.Common()); adapter != nil {
			return &adapterConstruction{instr: instr, adapter: adapter, inputs: instr.Call.Args}
		}
	}
	return nil
}

func (f *adapterFinder) listStoredValues(literal *ssa.Alloc) []ssa.Value {
	var values []ssa.Value
	for _, write := range f.Values.ListWrites(literal) {
		if write.Value != nil {
			values = append(values, write.Value)
		}
	}
	return values
}

// findReturnedAdapter returns the adapter that call, of a function with arguments, has as its first result, or nil.
func (f *adapterFinder) findReturnedAdapter(call *ssa.CallCommon) *summary.Adapter {
	signature := call.Signature()
	if signature.Results().Len() == 0 || len(call.Args) == 0 || signature.Recv() != nil {
		return nil
	}
	if adapter := f.findAdapter(signature.Results().At(0).Type()); adapter != nil {
		return adapter
	}
	if symbol := f.Callees.FindCallee(call); symbol != nil && symbol.Body.IsImported() {
		return symbol.Body.Summary.ReturnedAdapter
	}
	return nil
}

// listStatefulObjects lists the stateful objects among the inputs of construction, and in its options and generated client.
func (f *adapterFinder) listStatefulObjects(construction *adapterConstruction) []statefulObject {
	var objects []statefulObject
	f.walkInputs(construction, func(input ssa.Value) ssautil.Action {
		inputType := input.Type()
		kind := f.Callees.GetContainedPolicyKinds(inputType) & statefulPolicies
		isReference := typesutil.IsPointer(inputType) || types.IsInterface(inputType)
		switch {
		case typesutil.IsHTTPClient(inputType):
			kind = catalog.Pool
		case kind == 0, !isReference, !f.Callees.IsPolicyType(inputType):
			return ssautil.Follow
		case types.IsInterface(inputType) && !f.holdsStatefulPolicy(input):
			return ssautil.Skip
		}
		objects = append(objects, statefulObject{f.computeIdentity(input), kind})
		return ssautil.Skip
	})
	return objects
}

// holdsStatefulPolicy reports whether a value of a library's interface type is known to be more than a retry or a timeout.
func (f *adapterFinder) holdsStatefulPolicy(policy ssa.Value) bool {
	return catalog.IsBreakerInterface(typesutil.FindTypeName(policy.Type()).Name()) ||
		f.Values.Terms.ListPolicyFrames(f.Values.Evaluate(policy)).HasPolicy(statefulPolicies)
}

// computeIdentity returns a comparable key for the object in v.
// A package variable or a field is the same in every function, and any other value is its own identity.
func (f *adapterFinder) computeIdentity(v ssa.Value) any {
	path := f.Values.ComputeAccessPath(v)
	switch fieldCount := len(path.Fields); {
	case fieldCount > 1:
		// The enclosing field distinguishes config.SMS.Client from config.Geo.Client.
		return [2]any{path.Fields[fieldCount-2], path.Fields[fieldCount-1]}
	case fieldCount == 1 && !ssautil.Is[*ssa.Parameter](path.Root):
		return [2]any{path.Root, path.Fields[0]}
	case path.IsIndexed:
		return v
	}
	return path.GetKey()
}

// listAddresses lists a comparable key for each string or URL among the inputs of construction.
func (f *adapterFinder) listAddresses(construction *adapterConstruction) []any {
	if construction.wrapped != nil {
		return f.listAddresses(construction.wrapped)
	}
	var addresses []any
	f.walkInputs(construction, func(input ssa.Value) ssautil.Action {
		declared := typesutil.FindTypeName(input.Type())
		isURL := declared != nil && catalog.IsURLType(typesutil.GetPackagePath(declared), declared.Name())
		if !isURL && !typesutil.IsBasic(input.Type(), types.IsString) {
			return ssautil.Follow
		}
		addresses = append(addresses, f.computeAddressKey(input))
		return ssautil.Skip
	})
	return addresses
}

// computeAddressKey identifies address by its host if that is constant, and otherwise by the start of its concatenation.
func (f *adapterFinder) computeAddressKey(address ssa.Value) any {
	base := f.Values.Evaluate(address)
	for base.Op == term.OpBinary {
		base = base.Args[0]
	}
	if parsed, err := url.Parse(base.Text); err == nil && parsed.Host != "" {
		return parsed.Host
	}
	if base.Op == term.OpUnknown {
		return f.computeIdentity(address)
	}
	return f.addressTerms.Intern(base)
}

// walkInputs visits the inputs of construction and, where visit returns Follow, the values that they are built from.
func (f *adapterFinder) walkInputs(construction *adapterConstruction, visit func(ssa.Value) ssautil.Action) {
	// The address of a loaded variable is no input: only the values stored in it are.
	loadedVariables := map[ssa.Value]bool{}
	for _, input := range construction.inputs {
		f.Values.WalkOperands(input, func(v ssa.Value) ssautil.Action {
			isNonTextConstant := ssautil.Is[*ssa.Const](v) && !typesutil.IsBasic(v.Type(), types.IsString)
			switch {
			case loadedVariables[v], ssautil.StripConversions(v) != v:
				return ssautil.Follow
			case isNonTextConstant, f.findAdapter(v.Type()) != nil:
				// A nested adapter has a construction of its own.
				return ssautil.Skip
			case visit(v) != ssautil.Follow, !f.containsOperands(v):
				return ssautil.Skip
			}
			if load, ok := v.(*ssa.UnOp); ok {
				loadedVariables[load.X] = true
			}
			return ssautil.Follow
		})
	}
}

// containsOperands reports whether v is a container, an option or a generated client that keeps the values it is built from.
func (f *adapterFinder) containsOperands(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.Slice, *ssa.Extract:
		return true
	case *ssa.UnOp:
		return v.Op == token.MUL && ssautil.Is[*ssa.Alloc](v.X)
	case *ssa.Call:
		symbol := f.Callees.FindCallee(v.Common())
		if symbol == nil {
			return false
		}
		return symbol.ResultFlags&term.GeneratedClient != 0 || typesutil.IsFunc(v.Type())
	}
	return false
}
