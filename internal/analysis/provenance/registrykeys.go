package provenance

import (
	"go/token"
	"go/types"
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

func newRegistryKeySink(name string, key *term.Term) summary.Sink {
	return summary.Sink{Name: name, Policy: catalog.Breaker, Role: catalog.RegistryKey, Value: key}
}

// addRegistryKey adds the string key by which the instruction lookup selects a policy.
func (s *sinkFinder) addRegistryKey(name string, key *term.Term, lookup ssa.Instruction) {
	s.addSink(newRegistryKeySink(name, key), lookup, lookup)
}

// addContainerKey adds the key of a call that reads a policy from a generic container.
func (s *sinkFinder) addContainerKey(symbol *callee.Symbol, call ssa.CallInstruction) {
	const keyIndex = 1
	generic, args := symbol.Func.Signature(), ssautil.ListArguments(call.Common())
	if generic.RecvTypeParams().Len() == 0 || generic.Results().Len() == 0 || len(args) <= keyIndex {
		return
	}
	_, returnsElement := generic.Results().At(0).Type().(*types.TypeParam)
	hasStringKey := typesutil.IsBasic(args[keyIndex].Type(), types.IsString)
	if returnsElement && hasStringKey && s.Callees.IsPolicyType(call.Common().Signature().Results().At(0).Type()) {
		s.addRegistryKey(symbol.String(), s.Values.EvaluateOperand(args[keyIndex], call, keyIndex), call)
	}
}

// isAssertedToPolicy reports whether a result of call, which may be nil, is asserted to a policy type.
func (s *sinkFinder) isAssertedToPolicy(call *ssa.Call) bool {
	return call != nil && ssautil.WalkUses(call, func(user ssa.Instruction, _ ssa.Value) ssautil.Action {
		switch user := user.(type) {
		case *ssa.Extract:
			return ssautil.Follow
		case *ssa.TypeAssert:
			if s.holdsPolicy(user.AssertedType) {
				return ssautil.Stop
			}
		}
		return ssautil.Skip
	})
}

// holdsPolicy reports whether t is a policy, or an interface that only policies implement in this package.
func (s *stages) holdsPolicy(t types.Type) bool {
	required, isInterface := t.Underlying().(*types.Interface)
	if s.Callees.IsPolicyType(t) || !isInterface || required.Empty() || typesutil.IsScalar(t) {
		return s.Callees.IsPolicyType(t)
	}
	implementations := slices.DeleteFunc(s.Source.ListTypes(), func(declared *types.TypeName) bool {
		return !typesutil.HasMethods(declared.Type()) || !types.Implements(types.NewPointer(declared.Type()), required)
	})
	return len(implementations) > 0 && !slices.ContainsFunc(implementations, func(declared *types.TypeName) bool {
		isDecorator := slices.ContainsFunc(typesutil.ListFields(declared.Type()), func(field *types.Var) bool { return types.Identical(field.Type(), t) })
		return isDecorator || !s.Callees.IsPolicyType(declared.Type())
	})
}

// addInterfaceKeys adds the registry keys that other packages' implementations of method take from the arguments of call.
func (s *sinkFinder) addInterfaceKeys(method *callee.Symbol, call ssa.CallInstruction) {
	if !mayPassKey(method, call) {
		return
	}
	// The package that declares an interface summarizes its own implementations, which may be unexported.
	targets := s.Callees.ListImplementations(method)
	if method.Func.Pkg() != s.Source.Pass.Pkg {
		targets = append(targets, s.Source.ImportSummary(method.Func))
	}
	for _, target := range targets {
		if !target.IsImported() {
			continue
		}
		for _, sink := range target.Summary.Sinks {
			if sink.Role == catalog.RegistryKey {
				s.roots = append(s.roots, rootFlow{s.instantiateSink(sink, target, nil, call), s.owner})
			}
		}
	}
}

// mayPassKey reports whether call passes a string to a method of one of the user's interfaces.
func mayPassKey(method *callee.Symbol, call ssa.CallInstruction) bool {
	isString := func(t types.Type) bool { return typesutil.IsBasic(t, types.IsString) }
	return call.Common().IsInvoke() && effects.IsUserInterfaceMethod(method) && typesutil.HasParam(method.Func.Signature(), isString)
}

// listInterfaceCalls lists the package's calls through an interface that can run the method fn.
func (s *stages) listInterfaceCalls(fn *source.FuncInfo) []ssa.CallInstruction {
	if !fn.Ref.HasReceiver || fn.Ref.Parent != nil {
		return nil
	}
	var calls []ssa.CallInstruction
	for _, caller := range s.Source.Functions {
		for _, call := range s.ListCallSites(caller) {
			method := call.Instr.Common().Method
			if method != nil && method.Name() == fn.Ref.Name && slices.Contains(s.Callees.ListImplementations(s.Callees.GetSymbol(method)), fn) {
				calls = append(calls, call.Instr)
			}
		}
	}
	return calls
}

// addMapKey adds the key of a lookup in a map from strings to policies.
func (s *sinkFinder) addMapKey(lookup *ssa.Lookup) {
	registry, ok := lookup.X.Type().Underlying().(*types.Map)
	if !ok || !typesutil.IsBasic(registry.Key(), types.IsString) || !s.holdsPolicy(registry.Elem()) {
		return
	}
	// A test for the presence of a key, as when the registry is filled, selects nothing.
	usesElement := !lookup.CommaOk || slices.ContainsFunc(ssautil.ListReferrers(lookup), func(user ssa.Instruction) bool {
		element, ok := user.(*ssa.Extract)
		return ok && element.Index == 0 && !ssautil.IsUnused(element)
	})
	if usesElement {
		s.addRegistryKey("map", s.Values.EvaluateOperand(lookup.Index, lookup, 1), lookup)
	}
}

// addSwitchKeys adds each string parameter whose value decides which of several policies fn loads.
func (s *sinkFinder) addSwitchKeys(fn *ssa.Function) {
	for _, param := range fn.Params {
		if typesutil.IsBasic(param.Type(), types.IsString) && s.countSelectedPolicies(param) > 1 {
			s.addSink(newRegistryKeySink("switch", s.Values.Evaluate(param)), param, nil)
		}
	}
}

// countSelectedPolicies counts the policy variables that are loaded directly after an equality test of key.
func (s *sinkFinder) countSelectedPolicies(key *ssa.Parameter) int {
	variables := map[any]bool{}
	ssautil.WalkUses(key, func(user ssa.Instruction, used ssa.Value) ssautil.Action {
		switch user := user.(type) {
		case *ssa.BinOp:
			if user.Op == token.EQL && used == key {
				return ssautil.Follow
			}
		case *ssa.If:
			branches := user.Block().Succs
			for _, instr := range slices.Concat(branches[0].Instrs, branches[1].Instrs) {
				if load, ok := instr.(*ssa.UnOp); ok && load.Op == token.MUL && s.Callees.IsPolicyType(load.Type()) {
					variables[s.Values.ComputeAccessPath(load).GetKey()] = true
				}
			}
		}
		return ssautil.Skip
	})
	return len(variables)
}
