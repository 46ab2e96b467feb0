package timeouts

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

// streamFinder searches the results of one function for an unread response, body or RPC stream, for R-RES-GO-6.
type streamFinder struct {
	*model.Code
	fn *source.FuncInfo
	// found names what the last search stopped at.
	found string
}

// reportCanceledStreams reports each return of fn with a value that reads from a call whose context fn cancels.
func reportCanceledStreams(pass *rule.Pass, code *model.Code, fn *source.FuncInfo) {
	finder := &streamFinder{Code: code, fn: fn}
	for _, ret := range ssautil.ListReturns(fn.SSA) {
		if slices.ContainsFunc(ret.Results, func(result ssa.Value) bool { return finder.holdsCanceledStream(result, ret) }) {
			pass.Reportf(code.Source.FindRange(ret), "%s returns an unread %s while a deferred cancel or a timeout policy ends its context, "+
				"so reading a large or slow one fails; read it first, or cancel when it is closed", fn.Ref, finder.found)
		}
	}
}

func (f *streamFinder) holdsCanceledStream(result ssa.Value, ret *ssa.Return) bool {
	return f.Values.WalkOperands(result, func(v ssa.Value) ssautil.Action {
		definition, ok := v.(ssa.Instruction)
		// A result variable also has the values of the function's other returns.
		if !ok || typesutil.IsScalar(v.Type()) || definition.Parent() != f.fn.SSA || !f.Source.Graph.Precedes(definition, ret) {
			return ssautil.Skip
		}
		if f.found = f.classifyStream(v); f.found != "" {
			return ssautil.Stop
		}
		if keepsOperands(v) {
			return ssautil.Follow
		}
		return ssautil.Skip
	})
}

// keepsOperands reports whether v holds the values that it is built from: it is a variable, a literal or a reader around another.
func keepsOperands(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Alloc:
		return !typesutil.IsResponse(v.Type())
	case *ssa.Phi, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType, *ssa.Slice, *ssa.Extract:
		return true
	case *ssa.UnOp:
		return ssautil.Is[*ssa.Alloc](v.X)
	case *ssa.Call:
		constructor := v.Call.StaticCallee()
		if constructor == nil || constructor.Object() == nil || v.Call.Signature().Recv() != nil {
			return false
		}
		return catalog.IsReaderWrapper(typesutil.GetPackagePath(constructor.Object()), constructor.Object().Name())
	}
	return false
}

// classifyStream names v if it reads from a call with a canceled context, and otherwise returns "".
func (f *streamFinder) classifyStream(v ssa.Value) string {
	isCanceled := func(response *term.Term) bool { return isCanceledResponse(f.Code, f.fn, response) }
	isBody := func(value *term.Term) bool {
		return value.Op == term.OpField && slices.ContainsFunc(value.Args[0].Alternatives(), isCanceled)
	}
	switch t := v.Type(); {
	case typesutil.IsResponse(t):
		if slices.ContainsFunc(f.Values.Evaluate(v).Alternatives(), isCanceled) && !buffersBody(f.Code, f.fn) {
			return "response"
		}
	case isRPCStream(t):
		if f.isFromCanceledCall(v) {
			return "stream"
		}
	case types.IsInterface(t) && typesutil.IsReader(t):
		// An SDK returns a body as a result, or as a field of one.
		if slices.ContainsFunc(f.Values.Evaluate(v).Alternatives(), isBody) || f.isFromCanceledOperation(v) {
			return "response body"
		}
	}
	return ""
}

func isRPCStream(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, catalog.StreamReceiveMethod)
	return method != nil
}

func (f *streamFinder) isFromCanceledOperation(body ssa.Value) bool {
	root := f.Values.ComputeAccessPath(body).Root
	call := findResultCall(root)
	if call == nil || typesutil.IsResponse(root.Type()) {
		return false
	}
	symbol := f.Callees.FindCallee(call.Common())
	return symbol != nil && symbol.Operation.Is(term.SDKOperation) && f.isFromCanceledCall(root)
}

// isFromCanceledCall reports whether v is the result of a call that receives a context which the function cancels on return.
func (f *streamFinder) isFromCanceledCall(v ssa.Value) bool {
	call := findResultCall(v)
	isCanceledHere := func(ctx *term.Term) bool { return isResponsibleForCancel(f.Code, f.fn, ctx) }
	return call != nil && slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool {
		return typesutil.IsContext(arg.Type()) && slices.ContainsFunc(f.Requests.ComputeContextChain(f.Values.Evaluate(arg)).DeferredCancels, isCanceledHere)
	})
}

// findResultCall returns the call with several results that v is one of, or nil.
func findResultCall(v ssa.Value) *ssa.Call {
	result, ok := v.(*ssa.Extract)
	if !ok {
		return nil
	}
	call, _ := result.Tuple.(*ssa.Call)
	return call
}
