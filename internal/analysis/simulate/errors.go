package simulate

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// errorOrigin says which tests an error chain can match. The zero value is an error of unknown origin.
type errorOrigin struct {
	// declaration is the sentinel variable or the type of the innermost error.
	declaration types.Object
	// isAnonymous marks an error that holds only text, and isTransport one that an HTTP or gRPC client returned.
	isAnonymous, isTransport bool
}

// excludes reports whether an error of origin o provably does not match target, a sentinel variable or a concrete type.
func (o errorOrigin) excludes(target types.Object, pkg *types.Package) bool {
	switch {
	case target == nil || target == o.declaration:
		return false
	case o.isTransport:
		return target.Pkg() == pkg
	case o.declaration != nil:
		return !slices.ContainsFunc(typesutil.ListMethods(o.declaration.Type()), func(method *types.Func) bool { return catalog.IsErrorChainMethod(method.Name()) })
	}
	return o.isAnonymous
}

// ListCapturedErrors lists the error variables that call, of a closure with no result, may assign.
func ListCapturedErrors(call ssa.CallInstruction) []ssa.Value {
	closure, ok := call.Common().Value.(*ssa.MakeClosure)
	if !ok || !ssautil.Is[*ssa.Call](call) || call.Common().Signature().Results().Len() > 0 {
		return nil
	}
	var variables []ssa.Value
	for i, captured := range closure.Fn.(*ssa.Function).FreeVars {
		isAssigned := slices.ContainsFunc(ssautil.ListReferrers(captured), func(user ssa.Instruction) bool { return ssautil.Is[*ssa.Store](user) })
		if isAssigned && typesutil.IsError(typesutil.Deref(captured.Type())) {
			variables = append(variables, closure.Bindings[i])
		}
	}
	return variables
}

// getAssumedError returns the error of an attempt whose code is not interpreted.
func (in *interpreter) getAssumedError() abstractValue {
	if in.hasFailure() {
		return newTainted(in.Failure)
	}
	return newTainted(summary.NilValue)
}

// evaluateErrorConversion returns the concrete value v as an error.
func (in *interpreter) evaluateErrorConversion(v ssa.Value, state pathState) abstractValue {
	if spec, _ := typesutil.LookupTypeSpec(v.Type()); spec.Is(catalog.MarksPermanent) {
		return abstractValue{kind: summary.PermanentError}
	}
	err := abstractValue{kind: summary.PlainError}
	if declared := typesutil.FindTypeName(v.Type()); declared != nil && isOutcomeStruct(v.Type()) {
		object := in.evaluate(v, state)
		err.origin.declaration, err.fields, err.dependsOnInput = declared, object.fields, object.dependsOnInput
	} else if declared != nil {
		err.origin.declaration = declared
	}
	return err
}

// evaluateGlobal classifies a sentinel error. Any other package-level variable is independent.
func evaluateGlobal(global *ssa.Global) abstractValue {
	spec, _ := catalog.Lookup(global.Pkg.Pkg.Path(), "", global.Name())
	sentinel := abstractValue{kind: summary.PlainError, origin: errorOrigin{declaration: global.Object()}}
	switch {
	case spec.Has(catalog.CanceledError):
		return abstractValue{kind: summary.CanceledError}
	case spec.Has(catalog.DeadlineError), spec.Is(catalog.RejectionError):
		sentinel.kind = summary.TransientError
	case !typesutil.IsError(typesutil.Deref(global.Type())):
		return independent
	}
	return sentinel
}

// markError returns err as an error of kind. Marking nil returns nil.
func markError(err abstractValue, kind summary.ValueKind) abstractValue {
	if err.kind != summary.NilValue {
		err.kind = kind
	}
	return err
}

// evaluateErrorTest evaluates the result at index of a comparison with a target error, as errors.Is makes, or of a type test.
func (in *interpreter) evaluateErrorTest(call *ssa.Call, index int, state pathState) abstractValue {
	args := call.Call.Args
	err := in.evaluate(args[0], state)
	switch results := call.Common().Signature().Results(); {
	case results.Len() == 2:
		return in.evaluateTypeAssertion(err, results.At(0).Type(), index)
	case !typesutil.IsError(args[1].Type()):
		return in.evaluateTypeTest(err, typesutil.Deref(ssautil.StripConversions(args[1]).Type()))
	}
	target := in.evaluate(args[1], state)
	// An error that was made from a status code is neither an expired deadline nor a policy's rejection.
	isStatusError := err.kind == summary.PlainError && in.Status != StatusOK
	switch sentinel, _ := target.origin.declaration.(*types.Var); {
	case isStatusError && target.kind == summary.TransientError:
		return newBoolean(false, true)
	case sentinel == nil:
	case err.origin.declaration == sentinel:
		return newBoolean(true, err.dependsOnInput)
	case err.origin.excludes(sentinel, in.source.Pass.Pkg):
		return newBoolean(false, err.dependsOnInput)
	}
	return evaluateBinary(token.EQL, err, target)
}

// evaluateTypeTest reports whether err has the type target.
func (in *interpreter) evaluateTypeTest(err abstractValue, target types.Type) abstractValue {
	switch declared := typesutil.FindTypeName(target); {
	case err.isSingleton(), err.origin.isAnonymous:
		return newBoolean(false, err.dependsOnInput)
	case declared == nil || types.IsInterface(target):
	case err.origin.declaration == declared:
		return newBoolean(true, err.dependsOnInput)
	case err.origin.excludes(declared, in.source.Pass.Pkg):
		return newBoolean(false, err.dependsOnInput)
	}
	return propagateTaint(err)
}

// evaluateTypeAssertion returns the value, at index 0, or the flag of the assertion that err has the type target.
func (in *interpreter) evaluateTypeAssertion(err abstractValue, target types.Type, index int) abstractValue {
	matches := in.evaluateTypeTest(err, target)
	switch {
	case index > 0 || matches.kind != summary.IntegerValue:
		return matches
	case matches.number == 0:
		return abstractValue{kind: summary.NilValue, dependsOnInput: err.dependsOnInput}
	}
	return err
}

// interpretErrorTest assigns the target of call if that is a type test, as errors.As makes.
func (in *interpreter) interpretErrorTest(call *ssa.CallCommon, state pathState) {
	symbol := in.callees.FindCallee(call)
	if symbol == nil || !symbol.Spec.Is(catalog.TestsError) || len(call.Args) != 2 || typesutil.IsError(call.Args[1].Type()) {
		return
	}
	target := ssautil.StripConversions(call.Args[1])
	if value := in.evaluateTypeAssertion(in.evaluate(call.Args[0], state), typesutil.Deref(target.Type()), 0); value.kind.IsError() {
		state.values[target] = value
	}
}

// evaluateWrapping returns the error that is constructed from args. It has the kind of the last error among them.
func (in *interpreter) evaluateWrapping(args []ssa.Value, state pathState) abstractValue {
	result := abstractValue{kind: summary.PlainError, origin: errorOrigin{isAnonymous: true}}
	wrappedCount := 0
	for _, operand := range in.expandVariadic(args) {
		wrapped, isError := in.evaluateErrorOperand(operand, state)
		if !isError {
			continue
		}
		if wrapped.kind.IsError() || wrapped.kind == summary.Indeterminate {
			result = wrapped
		}
		if wrappedCount++; wrappedCount > 1 || wrapped == independent {
			result.origin = errorOrigin{}
		}
	}
	if format := ssautil.GetConstantText(args[0]); format != "" && !strings.Contains(format, "%w") {
		result.origin, result.fields = errorOrigin{isAnonymous: true}, nil
	}
	return result
}

// evaluateErrorOperand evaluates operand, which may be nil, if it is an error or was one before its conversion to any.
func (in *interpreter) evaluateErrorOperand(operand ssa.Value, state pathState) (err abstractValue, ok bool) {
	switch conversion := operand.(type) {
	case *ssa.ChangeInterface:
		operand = conversion.X
	case *ssa.MakeInterface:
		if errorType := types.Universe.Lookup("error").Type(); types.AssignableTo(conversion.X.Type(), errorType) {
			return in.evaluateErrorConversion(conversion.X, state), true
		}
	}
	if operand == nil || !typesutil.IsError(operand.Type()) {
		return independent, false
	}
	return in.evaluate(operand, state), true
}

// expandVariadic replaces a slice among args by the values that are stored in its array. An unknown element is nil.
func (s *Simulator) expandVariadic(args []ssa.Value) []ssa.Value {
	var operands []ssa.Value
	for _, arg := range args {
		if slice, ok := arg.(*ssa.Slice); ok {
			operands = append(operands, term.Map(s.values.ListWrites(slice.X), func(write *valueflow.Write) ssa.Value { return write.Value })...)
		} else {
			operands = append(operands, arg)
		}
	}
	return operands
}
