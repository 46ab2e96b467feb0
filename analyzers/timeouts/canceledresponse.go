package timeouts

import (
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

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-GO-6",
	Severity: rule.Error,
	Summary:  "A response does not outlive its context.",
	Rationale: "Cancelling a request's context closes its body. A function that defers the cancel and returns the " +
		"response, its body or a gRPC stream, alone or inside another value, works while bodies are small and " +
		"fast, and fails with `context canceled` on a large or slow one. Read the body first, or cancel when it " +
		"is closed, as `resilience.Call` does.",
	Exceptions: "A body that is read or buffered first, and a cancel that is tied to `Body.Close`.",
	Limitations: "A body that is wrapped by a function outside the standard library, or stored in a map or a field of the " +
		"receiver. " +
		"failsafe-go's `timeout.New` and `timeout.NewBuilder` are taken to cancel on return in every version, as in v0.9.6 and v0.9.8.",
	Bad: `
func fetch(client *http.Client, req *http.Request, timeout time.Duration) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(req.Context(), timeout)
	defer cancel()
	return client.Do(req.WithContext(ctx))
}`,
	Good: `
func fetch(client *http.Client, req *http.Request, timeout time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(req.Context(), timeout)
	defer cancel()
	resp, err := client.Do(req.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}`,
	Inspect: inspectCanceledResponses,
})

func inspectCanceledResponses(pass *rule.Pass, code *model.Code) {
	for _, fn := range code.Source.Functions {
		signature := fn.SSA.Signature
		if signature.Results().Len() == 0 || !code.Summarize(fn).EffectSet.Has(catalog.Outbound|catalog.Unknown) {
			continue
		}
		if !typesutil.ReturnsError(signature) || !typesutil.IsResponse(signature.Results().At(0).Type()) {
			reportCanceledStreams(pass, code, fn)
			continue
		}
		isCanceled := func(response *term.Term) bool { return isCanceledResponse(code, fn, response) }
		for _, ret := range ssautil.ListReturns(fn.SSA) {
			if slices.ContainsFunc(code.Values.Evaluate(ret.Results[0]).Alternatives(), isCanceled) && !buffersBody(code, fn) {
				pass.Reportf(code.Source.FindRange(ret), "%s returns an unread response while a deferred cancel or a timeout policy ends its context, "+
					"so reading a large or slow body fails; read the body first, or cancel when it is closed", fn.Ref)
			}
		}
	}
}

// isCanceledResponse reports whether value is an unmodified response whose context is canceled when fn returns.
func isCanceledResponse(code *model.Code, fn *source.FuncInfo, value *term.Term) bool {
	if value.Op != term.OpResponse || len(value.Fields) > 0 {
		return false
	}
	return slices.ContainsFunc(code.Requests.ComputeCallContext(value.Arg(0)).DeferredCancels, func(ctx *term.Term) bool {
		return isResponsibleForCancel(code, fn, ctx)
	})
}

// isResponsibleForCancel reports whether fn defers the cancel of ctx, itself or through a general wrapper.
// A callee that returns the response gets the finding instead.
func isResponsibleForCancel(code *model.Code, fn *source.FuncInfo, ctx *term.Term) bool {
	call, ok := code.Source.GetInstruction(ctx.Site).(*ssa.Call)
	if !ok || call.Parent() != fn.SSA {
		return false
	}
	if isDerivedInClosure := ctx.Definition != ctx.Site && ctx.Definition != nil && fn.Ref.Encloses(ctx.Definition.Func); isDerivedInClosure {
		return false
	}
	symbol := code.Callees.FindCallee(call.Common())
	if symbol == nil || symbol.Spec != nil {
		return symbol != nil
	}
	signature := symbol.Func.Signature()
	result := signature.Results().At(0).Type()
	isWrapper := typesutil.HasParam(signature, typesutil.IsFunc) && !typesutil.IsResponse(result)
	return typesutil.IsContext(result) || isWrapper
}

// buffersBody reports whether fn, or a function that it passes a response to, may replace or read the body.
func buffersBody(code *model.Code, fn *source.FuncInfo) bool {
	isResponse := func(arg ssa.Value) bool { return typesutil.IsResponse(arg.Type()) }
	for instr := range ssautil.Instructions(fn.SSA) {
		call, ok := instr.(*ssa.Call)
		if !ok || !slices.ContainsFunc(call.Call.Args, isResponse) || !code.Source.Graph.IsOnMainPath(call) {
			continue
		}
		symbol := code.Callees.FindCallee(call.Common())
		isUnanalyzed := symbol == nil || symbol.Effects.Has(catalog.Unknown) || symbol.Body.IsImported()
		if isUnanalyzed || symbol.Body.IsLocal() && accessesBody(code, symbol.Body) {
			return true
		}
	}
	return accessesBody(code, fn)
}

// accessesBody reports whether fn itself replaces the body of a response, or reads it on its main path.
func accessesBody(code *model.Code, fn *source.FuncInfo) bool {
	isStore := func(user ssa.Instruction) bool { return ssautil.Is[*ssa.Store](user) }
	for instr := range ssautil.Instructions(fn.SSA) {
		field, ok := instr.(*ssa.FieldAddr)
		// Body is the only field of http.Response that is a reader.
		if !ok || !typesutil.IsResponse(field.X.Type()) || !typesutil.IsReader(typesutil.Deref(field.Type())) {
			continue
		}
		if slices.ContainsFunc(ssautil.ListReferrers(field), isStore) || code.Source.Graph.IsOnMainPath(field) {
			return true
		}
	}
	return false
}
