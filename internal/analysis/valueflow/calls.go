package valueflow

import (
	"cmp"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// EvaluateResult returns the result of call with the given index.
func (e *Evaluator) EvaluateResult(call *ssa.Call, index int) *term.Term {
	common, signature := call.Common(), call.Common().Signature()
	if name := ssautil.GetBuiltinName(common); name != "" {
		return e.evaluateBuiltin(name, call)
	}
	if e.linkMode != nil && e.linkMode.isExecuted(call) {
		return newLinkLeaf(term.Term{Op: term.OpResult, Index: index}, e.source.GetSite(call))
	}
	if index == signature.Results().Len()-1 && typesutil.ReturnsError(signature) {
		index = summary.ErrorResult
	}
	symbol := e.callees.FindCallee(common)
	if symbol == nil {
		return e.evaluateDynamicResult(call, index)
	}
	if typesutil.IsBasic(call.Type(), types.IsBoolean) {
		return term.Unknown
	}
	args, site := e.EvaluateArguments(call), e.source.GetSite(call)
	if index == 0 && e.isLocalBuilderMethod(common, symbol) {
		if receivers := e.Terms.ResolveAlternatives(args[0]); len(receivers) == 1 {
			if concrete := e.callees.FindImplementation(receivers[0].Type, symbol); concrete != nil {
				symbol, args[0] = concrete, receivers[0]
			}
		}
	}
	result := e.evaluateSymbolResult(symbol, args, index, site)
	switch {
	case symbol.Body == nil || index != 0:
	case e.dropsParseError(call, result):
		return term.NewUninterpretedCall("", []*term.Term{result}, site).WithFlags(term.ErrorDropped)
	case signature.Results().Len() == 2 && typesutil.IsContext(signature.Results().At(0).Type()) && e.defersCancel(call):
		return result.MapAlternatives(func(ctx *term.Term) *term.Term { return ctx.WithFlags(term.CancelDeferred) })
	}
	return result
}

// isLocalBuilderMethod reports whether call builds an object through one of the package's own interfaces, a seam for tests.
func (e *Evaluator) isLocalBuilderMethod(call *ssa.CallCommon, method *callee.Symbol) bool {
	signature := call.Signature()
	return call.IsInvoke() && method.Func.Pkg() == e.source.Pass.Pkg && signature.Results().Len() > 0 &&
		!typesutil.IsScalar(signature.Results().At(0).Type()) && !typesutil.ReturnsError(signature)
}

var builtinOperators = map[string]term.Operator{"min": term.Min, "max": term.Max}

func (e *Evaluator) evaluateBuiltin(name string, call *ssa.Call) *term.Term {
	if name == "append" {
		args := e.EvaluateArguments(call)
		return args[0].MapAlternatives(func(prefix *term.Term) *term.Term { return term.NewList([]*term.Term{prefix, args[1]}) })
	}
	operator, ok := builtinOperators[name]
	if !ok {
		return term.Unknown
	}
	args := e.EvaluateArguments(call)
	result := args[0]
	for _, arg := range args[1:] {
		result = term.NewBinary(operator, result, arg, isInteger(call))
	}
	return result
}

func (e *Evaluator) evaluateDynamicResult(call *ssa.Call, index int) *term.Term {
	common := call.Common()
	result := e.Terms.Apply(e.Evaluate(common.Value), e.EvaluateArguments(call), index, e.source.GetSite(call))
	// A function that a caller supplies may turn out to be a parser.
	mayBeParser := result.Op == term.OpApply && index == 0 && len(common.Args) == 1 &&
		typesutil.IsBasic(common.Args[0].Type(), types.IsString) && typesutil.ReturnsError(common.Signature())
	if mayBeParser && e.dropsError(call) {
		return result.WithFlags(term.ErrorDropped)
	}
	return result
}

// evaluateSymbolResult returns one result of a named function. A negative index is its error.
func (e *Evaluator) evaluateSymbolResult(symbol *callee.Symbol, args []*term.Term, index int, site *ref.Site) *term.Term {
	spec, signature := symbol.Spec, symbol.Func.Signature()
	isError, runsNow := index < 0, !spec.Has(catalog.ReturnsFunc)
	// A general-purpose semaphore returns its context's error, not a rejection.
	returnsContextError := spec.Has(catalog.GenericSemaphore) && typesutil.HasParam(signature, typesutil.IsContext)
	switch {
	case symbol.IsOutbound():
		return e.evaluateOutboundResult(symbol, args, index, site)
	case spec.Is(catalog.Executor) && runsNow:
		execution := e.NewLibraryCall(symbol, args, site)
		result := e.Terms.Apply(term.FindArgument(spec, args, catalog.Callback), summary.ListCallbackArguments(execution), index, site)
		if isError {
			return term.Join(newResultOf(term.OpError, execution, site), result)
		}
		return result
	case spec.Is(catalog.AcquiresPermit) && isError && !returnsContextError:
		return newResultOf(term.OpError, e.NewLibraryCall(symbol, args, site), site)
	case spec.Is(catalog.ScalesNumber):
		isIntegerResult := typesutil.IsBasic(signature.Results().At(0).Type(), types.IsInteger)
		return term.NewBinary(term.Divide, args[0], term.NewNumber(math.Round(1/spec.Presets[0].Number)), isIntegerResult)
	case spec.Is(catalog.Identity):
		return args[0].SelectElement()
	case spec.Is(catalog.RunsCallback) && runsNow:
		return e.Terms.Apply(term.FindArgument(spec, args, catalog.Callback), nil, index, site)
	case spec != nil && (index == 0 || isError && signature.Results().Len() == 1):
		return e.NewLibraryCall(symbol, args, site)
	case symbol.Body != nil:
		return e.instantiateResult(symbol.Body, args, nil, index, site)
	}
	return evaluateUnanalyzedResult(symbol, args, index, site)
}

// newResultOf returns the OpError or OpResponse of call.
func newResultOf(op term.Op, call *term.Term, site *ref.Site) *term.Term {
	return term.New(term.Term{Op: op, Args: []*term.Term{call}, Definition: site, Site: site})
}

func (e *Evaluator) evaluateOutboundResult(symbol *callee.Symbol, args []*term.Term, index int, site *ref.Site) *term.Term {
	results := symbol.Func.Signature().Results()
	switch {
	case index < 0:
		return newResultOf(term.OpError, e.NewOutboundCall(symbol, args, site), site)
	case index == 0 && results.Len() > 0 && typesutil.IsResponse(results.At(0).Type()):
		return newResultOf(term.OpResponse, e.NewOutboundCall(symbol, args, site), site)
	}
	return term.NewUninterpretedCall("", nil, site)
}

// evaluateUnanalyzedResult returns a result of a function that has neither a catalog entry nor a summary.
func evaluateUnanalyzedResult(symbol *callee.Symbol, args []*term.Term, index int, site *ref.Site) *term.Term {
	results := symbol.Func.Signature().Results()
	if index < 0 || index >= results.Len() {
		return term.NewUninterpretedCall("", nil, site)
	}
	if isErrorMethod := symbol.Func.Pkg() == nil && len(args) == 1; isErrorMethod {
		// The text of an error stands for the error.
		return args[0]
	}
	if typesutil.IsContext(results.At(index).Type()) {
		if parent := slices.IndexFunc(symbol.ListParamTypes(), typesutil.IsContext); parent >= 0 && parent < len(args) {
			child := term.NewUninterpretedCall(term.ChildContextKey, args[parent:parent+1], site)
			if symbol.Effects.Has(catalog.Unknown) {
				return child.WithFlags(term.MayProtect)
			}
			return child
		}
	}
	if symbol.ResultFlags&term.GeneratedClient != 0 {
		return evaluateGeneratedResult(symbol, args, site)
	}
	return term.NewUninterpretedCall("", args, site).WithFlags(symbol.ResultFlags)
}

// evaluateGeneratedResult returns the result of a generated constructor, option or request builder.
func evaluateGeneratedResult(symbol *callee.Symbol, args []*term.Term, site *ref.Site) *term.Term {
	params := symbol.ListParamTypes()
	args = slices.Clone(args[:min(len(args), len(params))])
	if symbol.IsMethod() && len(args) > 0 {
		builder := args[0]
		for i := 1; i < len(args); i++ {
			name := symbol.Func.Name()
			if typesutil.IsContext(params[i]) {
				name = term.ContextField
			}
			builder = builder.WithField(term.Field{Name: name, Value: args[i]})
		}
		return builder
	}
	// Only the arguments that can hold a transport are kept.
	for i := range args {
		declared := typesutil.FindTypeName(params[i])
		if typesutil.IsScalar(params[i]) || declared != nil && declared.Name() == catalog.GeneratedCredentials {
			args[i] = term.Zero
		}
	}
	return term.NewUninterpretedCall("", args, site).WithFlags(term.GeneratedClient)
}

// NewLibraryCall returns a call at site of a function in the catalog. The callback of an executor is left out.
func (e *Evaluator) NewLibraryCall(symbol *callee.Symbol, args []*term.Term, site *ref.Site) *term.Term {
	spec, results := symbol.Spec, symbol.Func.Signature().Results()
	if index := spec.Index(catalog.Callback); index >= 0 && index < len(args) && spec.Is(catalog.Executor) && !spec.Has(catalog.ReturnsFunc) {
		args = slices.Clone(args)
		args[index] = term.Zero
	}
	if symbol.Key == catalog.SDKConstructor {
		args = selectSDKArguments(symbol, args)
	}
	result := term.Term{Op: term.OpCall, Name: symbol.Key, Args: args, Definition: site, Operand: term.NoOperand, Site: site}
	call, _ := e.source.GetInstruction(site).(*ssa.Call)
	switch {
	case spec.Has(catalog.StatefulBackoff), spec.Has(catalog.StatefulIfInterface) && types.IsInterface(results.At(0).Type()):
		result.Flags = term.StatefulBackoff
	case call == nil || e.callees.FindCallee(call.Common()) != symbol:
		// The function is called through a value, so the uses of its results are elsewhere.
	case spec.Is(catalog.ParsesText) && e.dropsError(call):
		result.Flags = term.ErrorDropped
	case spec.Is(catalog.DerivesContext) && results.Len() == 2 && e.defersCancel(call):
		result.Flags = term.CancelDeferred
	}
	return term.New(result)
}

// NewOutboundCall returns the outbound call of symbol at site.
func (e *Evaluator) NewOutboundCall(symbol *callee.Symbol, args []*term.Term, site *ref.Site) *term.Term {
	operation := symbol.Operation
	if operation == nil {
		return e.NewLibraryCall(symbol, args, site)
	}
	client, ctx, body := term.Unknown, term.Unknown, term.Zero
	var others []*term.Term
	clientIndex := symbol.FindClientParam()
	for i, param := range symbol.ListParamTypes() {
		switch {
		case i >= len(args):
		case i == clientIndex:
			client = args[i]
			ctx = cmp.Or(client.FindField(term.ContextField), ctx)
		case typesutil.IsContext(param):
			ctx = args[i]
		case types.IsInterface(param) && typesutil.IsReader(param):
			body = args[i]
		case !typesutil.IsScalar(param):
			others = append(others, args[i])
		}
	}
	traits := operation.Traits
	if catalog.ProbeMethod.MatchString(operation.Name) || catalog.IsHealthCheckRPC(symbol.String()) {
		traits |= term.ProbeOperation
	}
	parts := []*term.Term{client, ctx, body, term.NewList(others), term.NewText(operation.System), newDefaults(operation)}
	call := *term.NewUninterpretedCall(term.OperationKey, parts, site)
	call.Text, call.Index = operation.Method, int(traits)
	return term.New(call)
}
