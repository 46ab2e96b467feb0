package simulate

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// evaluateCall returns the result of call at index.
func (in *interpreter) evaluateCall(call *ssa.Call, index int, state pathState) abstractValue {
	symbol, resultType := in.findCallee(call), call.Common().Signature().Results().At(index).Type()
	if in.isAttempt(call, symbol) {
		return in.evaluateAttempt(call, symbol, index, state)
	}
	if symbol != nil {
		if result, ok := in.evaluateLibraryCall(call, symbol, index, state); ok {
			return result
		}
	}
	switch {
	case typesutil.IsResponse(resultType):
		return abstractValue{kind: summary.NonNilPointer}
	case !mayHoldOutcome(resultType) && !isString(resultType):
		return independent
	}
	return in.evaluateHelperCall(call, symbol, index, state)
}

// isAttempt reports whether the input is the outcome of call.
func (in *interpreter) isAttempt(call *ssa.Call, symbol *callee.Symbol) bool {
	if !in.isInsideAttempt {
		return in.attempt == ssa.CallInstruction(call)
	}
	if in.getSummary(in.fn).EffectSet.Has(catalog.Outbound) {
		return in.makesOutboundCall(symbol)
	}
	isUnresolved := symbol == nil || call.Call.IsInvoke() && symbol.Spec == nil && symbol.Effects.Has(catalog.Unknown)
	return isUnresolved && typesutil.ReturnsError(call.Common().Signature())
}

// evaluateAttempt returns the result at index of a call whose outcome is the input.
func (in *interpreter) evaluateAttempt(call *ssa.Call, symbol *callee.Symbol, index int, state pathState) abstractValue {
	results, body := call.Common().Signature().Results(), in.findExecutedBody(call, symbol)
	resultType := results.At(index).Type()
	// An unspecified failure may be any error of the callee, whatever it does with that of its outbound call.
	isErrorDecidedInside := in.IsTransportError || in.IsRejected || !in.hasFailure() && in.readsStatus(body)
	isDecidedInside := mayHoldOutcome(resultType) && !typesutil.IsResponse(resultType) && (!typesutil.IsError(resultType) || isErrorDecidedInside)
	if isDecidedInside && body.IsLocal() && types.Identical(body.SSA.Signature.Results(), results) {
		result := in.simulateCall(query{fn: body, Input: in.Input, isInsideAttempt: true, resultIndex: index, depth: in.depth + 1}, nil)
		if isKnown := result.kind != summary.Independent && result.kind != summary.Indeterminate; result.dependsOnInput && (isKnown || typesutil.IsError(resultType)) {
			return result
		}
	}
	switch {
	case typesutil.IsError(resultType):
		return in.evaluateAttemptError(call, symbol, index, state)
	case typesutil.IsPointer(resultType) && in.hasFailure() && results.Len() > 1:
		return newTainted(summary.NilValue)
	case typesutil.IsResponse(resultType):
		return abstractValue{kind: summary.NonNilPointer}
	case in.isStatusResult(call, index) && in.hasFailure():
		return newInteger(0, true)
	case in.isStatusResult(call, index):
		return newInteger(in.Status, true)
	case !isIntegerOrBoolean(resultType):
	case in.readsStatus(body), symbol == nil && in.hasFailure():
		// An unresolved function value may report its failure through a flag.
		return indeterminate
	}
	return independent
}

// evaluateAttemptError returns the error of an attempt whose callee is a library, or is not interpreted as an attempt.
func (in *interpreter) evaluateAttemptError(call *ssa.Call, symbol *callee.Symbol, index int, state pathState) abstractValue {
	if in.hasFailure() {
		err := newTainted(in.Failure)
		err.origin.isTransport = in.IsTransportError && symbol != nil && symbol.IsOutbound()
		return err
	}
	if symbol != nil {
		if result, ok := in.evaluateLibraryCall(call, symbol, index, state); ok {
			return result
		}
	}
	result := newTainted(summary.NilValue)
	if body := in.findExecutedBody(call, symbol); in.readsStatus(body) {
		result = in.simulateCall(query{fn: body, Input: in.Input, resultIndex: getLastResultIndex(body), depth: in.depth + 1}, nil)
		result.dependsOnInput = true
	}
	return result
}

// isStatusResult reports whether the result at index of call is an int that is compared with an HTTP status code.
func (s *Simulator) isStatusResult(call *ssa.Call, index int) bool {
	return slices.ContainsFunc(ssautil.ListReferrers(call), func(user ssa.Instruction) bool {
		result, ok := user.(*ssa.Extract)
		return ok && result.Index == index && s.isStatusValue(result)
	})
}

// evaluateHelperCall returns the result at index of a call that does not itself fail.
func (in *interpreter) evaluateHelperCall(call *ssa.Call, symbol *callee.Symbol, index int, state pathState) abstractValue {
	args, body := in.evaluateArguments(ssautil.ListArguments(call.Common()), state), in.findExecutedBody(call, symbol)
	resultType := call.Common().Signature().Results().At(index).Type()
	isError, sends := typesutil.IsError(resultType), in.makesOutboundCall(symbol)
	// In a loop, the status that another outbound call reads is that of its own response.
	readsOtherStatus := in.attempt != nil && !in.receivesResponse(call) && (sends || slices.ContainsFunc(call.Call.Args, in.isOtherResponse))
	mayDependOnInput := !readsOtherStatus && (in.readsStatus(body) || anyDependsOnInput(args...))
	// On a path that the input selected, a local helper may construct the error to return.
	mayConstructError := isError && state.dependsOnInput && body.IsLocal() && !sends && !readsOtherStatus

	switch {
	case !isError && !body.IsLocal() && isIntegerOrBoolean(resultType) && (mayDependOnInput || in.receivesResponse(call)):
		return in.evaluateOpaqueClassifier(call, resultType, args)
	case mayConstructError, body != nil && mayDependOnInput && (isError || body.IsLocal()):
		if isError {
			index = getLastResultIndex(body)
		}
		result := in.simulateCall(query{fn: body, Input: in.Input, resultIndex: index, depth: in.depth + 1}, args)
		// Nil also stands for "no return depends on the input", which says nothing about a result that is no error.
		if !isError && result == nilValue {
			return indeterminate
		}
		return result
	case isError && (readsOtherStatus || !slices.ContainsFunc(args, abstractValue.mayCarryFailure)):
		return nilValue
	case readsOtherStatus:
		return independent
	}
	return propagateTaint(args...)
}

// evaluateArguments evaluates the arguments that can carry the input.
func (in *interpreter) evaluateArguments(args []ssa.Value, state pathState) []abstractValue {
	return term.Map(args, func(arg ssa.Value) abstractValue {
		if mayHoldOutcome(arg.Type()) || isString(arg.Type()) {
			return in.evaluate(arg, state)
		}
		return independent
	})
}

// findCallee returns the callee of call or, for an interface method with one implementation in sight, that implementation.
func (s *Simulator) findCallee(call *ssa.Call) *callee.Symbol {
	symbol := s.callees.FindCallee(call.Common())
	if !call.Call.IsInvoke() || symbol == nil || symbol.Spec != nil || symbol.IsOutbound() || !symbol.Effects.Has(catalog.Unknown) {
		return symbol
	}
	receivers := slices.DeleteFunc(slices.Clone(s.values.Terms.ResolveAlternatives(s.values.Evaluate(call.Call.Value))), (*term.Term).IsZero)
	if len(receivers) != 1 {
		return symbol
	}
	return cmp.Or(s.callees.FindImplementation(receivers[0].Type, symbol), symbol)
}

// makesOutboundCall reports whether symbol, which may be nil, is or leads to an outbound call.
func (s *Simulator) makesOutboundCall(symbol *callee.Symbol) bool {
	if symbol == nil {
		return false
	}
	return symbol.IsOutbound() || symbol.Body != nil && s.getSummary(symbol.Body).EffectSet.Has(catalog.Outbound)
}

// findExecutedBody returns the function whose result call returns: the callback of a policy, or else the callee. It may return nil.
func (s *Simulator) findExecutedBody(call *ssa.Call, symbol *callee.Symbol) *source.FuncInfo {
	if symbol == nil {
		return s.source.FindBody(s.values.Evaluate(call.Call.Value))
	}
	if !s.runsCallback(symbol) {
		return symbol.Body
	}
	for _, arg := range call.Call.Args {
		if !typesutil.IsFunc(arg.Type()) {
			continue
		}
		if callback := s.values.Evaluate(arg); callback.Op == term.OpFunc {
			return s.source.FindBody(callback)
		}
	}
	return symbol.Body
}

func (s *Simulator) runsCallback(symbol *callee.Symbol) bool {
	if symbol.Spec.Is(catalog.Executor) || symbol.Spec.Is(catalog.RunsCallback) || symbol.DeclaredPolicies != 0 {
		return true
	}
	return symbol.Body != nil && summary.CallEffects{Effects: s.getSummary(symbol.Body).Effects}.Has(summary.IndirectCall)
}

// evaluateLibraryCall returns the result at index of a function that the catalog or a generator describes.
func (in *interpreter) evaluateLibraryCall(call *ssa.Call, symbol *callee.Symbol, index int, state pathState) (result abstractValue, ok bool) {
	args, spec := ssautil.ListArguments(call.Common()), symbol.Spec
	readsStatus := spec.Is(catalog.ReadsStatus) || symbol.ReadsStatus
	isLast := index == call.Common().Signature().Results().Len()-1
	switch {
	case spec.Is(catalog.TestsError):
		return in.evaluateErrorTest(call, index, state), true
	case index == 0 && in.IsTransportError && spec.Has(catalog.ProcessDefault) && spec.Policy == catalog.Retry && spec.Is(catalog.Option):
		// The default predicate of a retrying client repeats transport errors.
		return newBoolean(true, true), true
	case !isLast, in.isOtherResponse(call) && symbol.IsOutbound():
	case readsStatus && len(args) > 0 && in.isOtherResponse(args[0]):
		return independent, true
	case catalog.IsMembershipFunc(typesutil.GetPackagePath(symbol.Func), symbol.Func.Name()):
		return in.evaluateMembership(args[0], in.evaluate(args[1], state)), true
	case spec.Is(catalog.ChecksStatus), symbol.Operation != nil && symbol.Operation.StatusIsError:
		if in.Status >= StatusBadRequest {
			return newTainted(summary.PlainError), true
		}
		return newTainted(summary.NilValue), true
	case spec.Is(catalog.ReadsStatus) && len(spec.Presets) > 0:
		return newBoolean(isInStatusRange(spec, in.Status), true), true
	case readsStatus && typesutil.IsBasic(call.Type(), types.IsInteger):
		return newInteger(in.Status, true), true
	case spec.Is(catalog.MarksPermanent):
		return markError(in.evaluate(args[0], state), summary.PermanentError), true
	case spec.Is(catalog.MarksTransient):
		return markError(in.evaluate(args[0], state), summary.TransientError), true
	case spec.Is(catalog.WrapsError):
		return in.evaluateWrapping(args, state), true
	case spec != nil && spec.Effects.Has(catalog.ChecksCancellation) && in.Failure == summary.CanceledError:
		return newTainted(summary.CanceledError), true
	}
	return independent, false
}

// isInStatusRange reports whether status lies between the MinStatus and MaxStatus presets of spec.
func isInStatusRange(spec *catalog.SymbolSpec, status int64) bool {
	return !slices.ContainsFunc(spec.Presets, func(preset catalog.Preset) bool {
		isBelow := preset.Role == catalog.MinStatus && float64(status) < preset.Number
		isAbove := preset.Role == catalog.MaxStatus && float64(status) > preset.Number
		return isBelow || isAbove
	})
}
