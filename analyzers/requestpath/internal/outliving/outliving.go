// Package outliving finds the calls that use a request's context in a goroutine which the handler does not wait for.
//
// It walks the static call graph of one package from each handler, with the parameters that carry the request's
// context. It enters a callee only if nothing can wait after the call, so each goroutine that it meets outlives the request.
package outliving

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/blocking"
	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// CanceledCall is a go statement, or a call in the function literal of a goroutine, that the end of a request cancels.
type CanceledCall struct {
	Instr   ssa.CallInstruction
	Handler *ref.Func
	// Entry is the call whose argument at EntryIndex brings the request's context into the goroutine.
	// It is nil if detaching that argument would drop a timeout or a cancel function.
	Entry      ssa.CallInstruction
	EntryIndex int
}

type finder struct {
	*model.Code
	handler *ref.Func
	calls   []CanceledCall

	// origins holds what each parameter carries in the current walk.
	origins     map[*ssa.Parameter]origin
	isVisited   map[*source.FuncInfo]bool
	isCanceling map[*source.FuncInfo]bool
	mayBlock    map[*ssa.Function]bool
}

// FindCanceledCalls lists the canceled calls that the handlers of a package lead to.
func FindCanceledCalls(code *model.Code) []CanceledCall {
	f := &finder{Code: code, mayBlock: map[*ssa.Function]bool{}}
	for _, route := range code.EntryPoints.ListRoutes() {
		isWholeHandler := route.Handler != nil && !route.IsBranch && !route.IsHelper
		if !isWholeHandler || route.Handler.IsRPCStream || route.EffectSet.Has(catalog.StreamsResponse) {
			continue
		}
		handler := code.Source.GetFuncByRef(route.Handler)
		f.handler, f.origins = route.Handler, map[*ssa.Parameter]origin{}
		f.isVisited, f.isCanceling = map[*source.FuncInfo]bool{}, map[*source.FuncInfo]bool{}
		for _, param := range handler.SSA.Params {
			isRPCContext := typesutil.IsContext(param.Type()) && (route.Handler.IsRPCMethod || route.Handler.IsServerInterceptor)
			if spec, _ := typesutil.LookupTypeSpec(param.Type()); isRPCContext || typesutil.IsRequest(param.Type()) || spec.Is(catalog.HandlerParam) {
				f.origins[param] = fromRequest
			}
		}
		f.visitFunction(handler)
	}
	return f.calls
}

// visitFunction looks for the goroutines that fn starts. The request ends without waiting after fn returns.
func (f *finder) visitFunction(fn *source.FuncInfo) {
	if f.isVisited[fn] {
		return
	}
	f.isVisited[fn] = true
	for _, call := range f.ListCallSites(fn) {
		if callback := f.findAsyncCallback(call.Instr); callback != nil {
			if !f.mayWaitAfter(call.Instr) {
				f.visitGoroutine(callback, callback)
			}
			continue
		}
		body, isSpawn := f.findLocalCallee(call.Instr), ssautil.Is[*ssa.Go](call.Instr)
		isLiteral := body != nil && body.Ref.Parent != nil
		if !isSpawn && body == nil || !isLiteral && f.findContextArgument(call.Instr) < 0 || f.mayWaitAfter(call.Instr) {
			continue
		}
		f.bindParams(call.Instr, body)
		switch {
		case !isSpawn:
			f.visitFunction(body)
		case isLiteral:
			f.visitGoroutine(body, body)
		case f.isCanceled(call):
			f.addCall(call.Instr, nil)
		}
	}
}

// findAsyncCallback returns the function literal that call runs in another goroutine, as a group or a timer does, or nil.
func (f *finder) findAsyncCallback(call ssa.CallInstruction) *source.FuncInfo {
	symbol := f.Callees.FindCallee(call.Common())
	isTimer := symbol != nil && symbol.Spec.Is(catalog.RunsAsync) && catalog.IsTimerPackage(typesutil.GetPackagePath(symbol.Func))
	if !isTimer && !blocking.IsGroupSpawn(symbol) {
		return nil
	}
	arguments := call.Common().Args
	return f.findLiteral(arguments[len(arguments)-1])
}

func (f *finder) findLiteral(value ssa.Value) *source.FuncInfo {
	if closure, ok := ssautil.StripConversions(value).(*ssa.MakeClosure); ok {
		return f.Source.GetFunc(closure.Fn.(*ssa.Function))
	}
	return nil
}

func (f *finder) findLocalCallee(call ssa.CallInstruction) *source.FuncInfo {
	if symbol := f.Callees.FindCallee(call.Common()); symbol != nil {
		if symbol.Body.IsLocal() && !symbol.IsOutbound() {
			return symbol.Body
		}
		return nil
	}
	if called := call.Common().StaticCallee(); called != nil {
		return f.Source.GetFunc(called)
	}
	return nil
}

// bindParams gives the parameters of body, which may be nil, the origins of the arguments of call.
func (f *finder) bindParams(call ssa.CallInstruction, body *source.FuncInfo) {
	if arguments := call.Common().Args; body != nil && len(arguments) == len(body.SSA.Params) {
		for i, param := range body.SSA.Params {
			f.origins[param] = f.findOrigin(arguments[i])
		}
	}
}

// visitGoroutine reports the canceled calls in fn, which is the function literal of a goroutine or a literal inside that.
func (f *finder) visitGoroutine(fn, goroutine *source.FuncInfo) {
	if f.watchesContext(fn) {
		return
	}
	for _, call := range f.ListCallSites(fn) {
		if f.isCanceled(call) {
			f.addCall(call.Instr, goroutine.SSA)
		}
	}
	for _, literal := range fn.SSA.AnonFuncs {
		f.visitGoroutine(f.Source.GetFunc(literal), goroutine)
	}
}

func (f *finder) addCall(call ssa.CallInstruction, goroutine *ssa.Function) {
	entry, index := f.findEntry(call, goroutine)
	f.calls = append(f.calls, CanceledCall{call, f.handler, entry, index})
}

// isCanceled reports whether call passes the request's context to an operation that fails when it is canceled.
func (f *finder) isCanceled(call *callee.CallSite) bool {
	index := f.findContextArgument(call.Instr)
	if index < 0 {
		return false
	}
	if body := f.findLocalCallee(call.Instr); body != nil {
		if _, isKnown := f.isCanceling[body]; !isKnown {
			f.isCanceling[body] = false
			f.bindParams(call.Instr, body)
			f.isCanceling[body] = !f.watchesContext(body) && slices.ContainsFunc(f.ListCallSites(body), f.isCanceled)
		}
		return f.isCanceling[body]
	}
	// Only an HTTP client reads the context of a request that it receives.
	isContext := typesutil.IsContext(ssautil.ListArguments(call.Instr.Common())[index].Type())
	if call.Has(summary.OutboundCall) {
		return slices.ContainsFunc(call.Effects, func(effect *summary.Effect) bool {
			return effect.Kind == summary.OutboundCall && !f.Requests.ComputeCallContext(effect.Call).IsRootedAtBackground
		})
	}
	mayUseContext := call.EffectSet.Has(catalog.DatabaseAccess|catalog.DatabaseSetup|catalog.Unknown) || call.Has(summary.IndirectCall)
	return isContext && mayUseContext && typesutil.ReturnsError(call.Instr.Common().Signature())
}

// watchesContext reports whether fn reads the Done channel of the request's context, and so expects its cancellation.
func (f *finder) watchesContext(fn *source.FuncInfo) bool {
	return slices.ContainsFunc(f.ListCallSites(fn), func(call *callee.CallSite) bool {
		common := call.Instr.Common()
		isDone := common.IsInvoke() && typesutil.IsContext(common.Value.Type()) && call.Instr.Value() != nil && isChannel(call.Instr.Value().Type())
		return isDone && f.findOrigin(common.Value) != fromElsewhere
	})
}
