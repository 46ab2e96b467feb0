package provenance

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/breakertype"
	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// sinkFinder finds the operands that become settings of policies.
type sinkFinder struct {
	*stages
	// exemptTimeouts is true for the clients and timeout policies that serve only health probes or local operations.
	exemptTimeouts map[groupKey]bool
	// memoryWaits is true for the retries that only wait for a variable to change.
	memoryWaits map[groupKey]bool
	// owner is the function that is being searched.
	owner *source.FuncInfo
	roots []rootFlow
}

// findSinks lists the sinks in the package.
func findSinks(shared *stages) []rootFlow {
	finder := &sinkFinder{stages: shared, exemptTimeouts: shared.findExemptTimeouts(), memoryWaits: shared.findMemoryWaits()}
	for _, fn := range shared.Source.Functions {
		finder.owner = fn
		finder.addTripThresholds(fn)
		finder.addSwitchKeys(fn.SSA)
		for instr := range ssautil.Instructions(fn.SSA) {
			switch instr := instr.(type) {
			case *ssa.Store:
				finder.addFieldStore(instr)
			case *ssa.Lookup:
				finder.addMapKey(instr)
			case ssa.CallInstruction:
				finder.addCall(instr)
			}
		}
		finder.addContextTimeouts(fn)
	}
	for _, scope := range shared.ListScopes() {
		finder.owner = shared.Source.GetFuncByRef(scope.Site.Func)
		if scope.Site.IsLoop() {
			finder.addLoopSettings(scope)
		} else {
			finder.addSemaphoreSizes(scope)
		}
	}
	return finder.roots
}

func (s *sinkFinder) addSink(sink summary.Sink, group groupKey, user ssa.Instruction) {
	s.roots = append(s.roots, rootFlow{flow{sink, group, user}, s.owner})
}

// addLibrarySetting adds a value that user passes to the library symbol with the catalog entry spec.
func (s *sinkFinder) addLibrarySetting(name string, spec *catalog.SymbolSpec, role catalog.Role, value *term.Term, user ssa.Instruction) {
	kinds, group := spec.Policy&catalog.Protections, s.findGroup(user)
	if role.IsTimeout() {
		kinds = catalog.Timeout
	}
	// The rules judge the settings of outbound calls only.
	if isExempt := role.IsTimeout() && s.exemptTimeouts[group] || s.memoryWaits[group] || spec.Is(catalog.InboundDeadline); kinds != 0 && !isExempt {
		s.addSink(summary.Sink{Name: name, Policy: kinds, Role: role, Value: value}, group, user)
	}
}

// thresholdFieldSpec stands in for the catalog entry of a threshold field of a hand-written breaker.
var thresholdFieldSpec = &catalog.SymbolSpec{Policy: catalog.Breaker, Args: []catalog.Role{catalog.Threshold}}

func (s *sinkFinder) addFieldStore(store *ssa.Store) {
	address, ok := store.Addr.(*ssa.FieldAddr)
	if !ok {
		return
	}
	owner := address.X.Type()
	field := s.Values.GetFieldRef(owner, address.Field)
	spec := catalog.LookupKey(field.Key)
	if spec == nil && breakertype.IsThresholdField(s.Source, s.Callees, s.Values, owner, field.Var) {
		spec = thresholdFieldSpec
	}
	if spec == nil {
		return
	}
	_, ownerKey := typesutil.LookupTypeSpec(owner)
	switch role := spec.Role(0); {
	case catalog.IsDialerType(ownerKey):
		// A dialer belongs to an outbound call only if a transport takes it, which the last case finds.
	case role.IsNumber() && typesutil.IsBasic(store.Val.Type(), types.IsNumeric):
		if value := s.Values.EvaluateOperand(store.Val, store, 1); !value.IsFixed() || !s.isDefaultField(address) {
			s.addLibrarySetting(field.Name, spec, role, value, store)
		}
	case role == catalog.NestedOptions && typesutil.IsFunc(store.Val.Type()):
		if timeout := s.Requests.ReadOptions(s.Values.Evaluate(store.Val)).Values[catalog.ConnectTimeout]; timeout != nil {
			s.addLibrarySetting(catalog.DialTimeoutSetting, spec, catalog.ConnectTimeout, timeout, store)
		}
	}
}

func (s *sinkFinder) addCall(call ssa.CallInstruction) {
	symbol := s.Callees.FindCallee(call.Common())
	if symbol == nil {
		if ssautil.GetBuiltinName(call.Common()) == "" {
			function := s.Values.Evaluate(call.Common().Value)
			s.addImportedSinks(s.Source.FindBody(function), function.Args, call)
		}
		return
	}
	s.addContainerKey(symbol, call)
	s.addInterfaceKeys(symbol, call)
	switch spec := symbol.Spec; {
	case symbol.Body.IsImported():
		s.addImportedSinks(symbol.Body, nil, call)
	case spec == nil:
	case spec.Has(catalog.GenericSemaphore), spec.Is(catalog.DerivesContext):
		// These are settings only where they apply to an outbound call. See addSemaphoreSizes and addContextTimeouts.
	default:
		for index := range ssautil.ListArguments(call.Common()) {
			s.addLibraryArgument(symbol, call, index)
		}
	}
}

// addImportedSinks adds the sinks of target, if it is a function of another package.
func (s *sinkFinder) addImportedSinks(target *source.FuncInfo, receiver []*term.Term, call ssa.CallInstruction) {
	if !target.IsImported() || s.memoryWaits[s.findGroup(call)] {
		return
	}
	for _, sink := range target.Summary.Sinks {
		s.roots = append(s.roots, rootFlow{s.instantiateSink(sink, target, receiver, call), s.owner})
	}
}

var policyNameSelector = &term.Term{Op: term.OpField, Name: catalog.PolicyNameField}

func (s *sinkFinder) addLibraryArgument(symbol *callee.Symbol, call ssa.CallInstruction, index int) {
	spec, arg := symbol.Spec, ssautil.ListArguments(call.Common())[index]
	role := spec.Role(index)
	if role == catalog.Schedule {
		role = catalog.Delay
	}
	switch {
	case role == catalog.RegistryKey && spec.Policy == 0:
		if s.isAssertedToPolicy(call.Value()) {
			s.addRegistryKey(symbol.String(), s.Values.EvaluateOperand(arg, call, index), call)
		}
	case role.IsNumber(), role == catalog.RegistryKey, role == catalog.PolicyName:
		value := s.Values.EvaluateOperand(arg, call, index)
		if isRatioUnit := spec.Has(catalog.Ratio) && index == 1 && value.Number == 1; !isRatioUnit {
			s.addLibrarySetting(formatSettingName(symbol, role), spec, role, value, call)
		}
	case role == catalog.NestedOptions && spec.Has(catalog.SupportsName):
		name := s.Values.Evaluate(arg).SelectField(policyNameSelector)
		s.addLibrarySetting(catalog.PolicyNameField, spec, catalog.PolicyName, name, call)
	}
}

// formatSettingName names an option's argument by the option, and any other argument by its role.
func formatSettingName(symbol *callee.Symbol, role catalog.Role) string {
	if name := symbol.Func.Name(); catalog.IsOptionName(name) {
		return name
	}
	return role.String()
}
