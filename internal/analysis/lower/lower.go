// Package lower translates the SSA of a package into its wiring, the input of the linker.
//
// A function needs linking if it sends, dispatches dynamically, stores into a component, passes callbacks to
// unanalyzed code, returns something that can, or calls a function that needs linking. That is a least fixed
// point over the static call graph. Only those calls become steps. Every other value is a term, with the
// summaries of the other functions inlined. Steps are in reverse postorder, and branches are not kept.
package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/effects"
	"github.com/reslint/reslint/internal/analysis/entrypoint"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/catalog"
)

// Lowerer lowers one package.
type Lowerer struct {
	*effects.Summarizer
	entryPoints *entrypoint.Analyzer
	heapWrites  map[ssa.Instruction][]valueflow.RootedWrite
}

// NewLowerer sets Summary.NeedsLinking on every function of the package of summarizer.
func NewLowerer(summarizer *effects.Summarizer, entryPoints *entrypoint.Analyzer) *Lowerer {
	l := &Lowerer{Summarizer: summarizer, entryPoints: entryPoints, heapWrites: summarizer.Values.ListHeapWrites()}
	var pending []*source.FuncInfo
	mark := func(fn *source.FuncInfo) {
		if !fn.Summary.NeedsLinking {
			fn.Summary.NeedsLinking, pending = true, append(pending, fn)
		}
	}
	for _, fn := range l.Source.Functions {
		if l.hasWiring(fn) {
			mark(fn)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, call := range pending[0].Callers {
			mark(l.Source.GetFunc(call.Parent()))
		}
	}
	return l
}

// hasWiring reports whether fn needs linking because of its own instructions or its imported callees.
func (l *Lowerer) hasWiring(fn *source.FuncInfo) bool {
	if l.runsForever(fn) {
		return true
	}
	for result := range fn.SSA.Signature.Results().Variables() {
		if l.Callees.IsWiringType(result.Type()) {
			return true
		}
	}
	for instr := range ssautil.Instructions(fn.SSA) {
		if slices.ContainsFunc(l.heapWrites[instr], l.isRelevantWrite) {
			return true
		}
		if call, ok := instr.(ssa.CallInstruction); ok {
			// The linker says whether only one-shot programs run a function that dials.
			role := l.Callees.FindCallee(call.Common()).GetConnectionRole()
			if _, isStep := l.classifyCall(call); isStep || role == catalog.DialsConnection || role == catalog.DialsAndReads {
				return true
			}
		}
	}
	return false
}

// runsForever reports whether fn has a job or an event loop, or waits for a signal.
func (l *Lowerer) runsForever(fn *source.FuncInfo) bool {
	isSignalChannel := func(channel ssa.Value) bool { return catalog.IsSignalChannel(ssautil.FormatChannelElement(channel)) }
	for instr := range ssautil.Instructions(fn.SSA) {
		switch instr := instr.(type) {
		case *ssa.UnOp:
			// A goroutine that waits for a signal only interrupts a command.
			if ssautil.IsReceive(instr) && isSignalChannel(instr.X) && fn.Ref.Parent == nil {
				return true
			}
		case *ssa.Select:
			if instr.Blocking && len(instr.States) == 0 {
				return true
			}
		}
	}
	return l.entryPoints.RunsForever(fn)
}

// isRelevantWrite reports whether a heap write can change a call target, a client, a policy or one of their settings.
func (l *Lowerer) isRelevantWrite(write valueflow.RootedWrite) bool {
	if global, ok := write.Root.(*ssa.Global); ok && (global.Object() == nil || catalog.HasLibrary(global.Pkg.Pkg.Path())) {
		return false
	}
	if call, ok := write.Instr.(ssa.CallInstruction); ok {
		// The linker executes a first-party function that receives a component.
		symbol := l.Callees.FindCallee(call.Common())
		isComponent := l.Callees.IsComponent(ssautil.StripConversions(ssautil.ListArguments(call.Common())[write.ArgIndex]).Type())
		return !isComponent || symbol != nil && symbol.Body == nil && catalog.Decoding.MatchString(symbol.Func.Name())
	}
	t := write.Value.Type()
	isSetting := typesutil.IsBasic(t, types.IsNumeric|types.IsString) || typesutil.IsContext(t)
	return isSetting || l.Callees.IsWiringType(t) || typesutil.HasUnderlying[*types.Struct](typesutil.Deref(t))
}

// classifyCall returns the kind of step that call becomes, if it becomes one.
func (l *Lowerer) classifyCall(call ssa.CallInstruction) (kind wiring.StepKind, isStep bool) {
	common := call.Common()
	if ssautil.GetBuiltinName(common) != "" {
		return 0, false
	}
	symbol := l.Callees.FindCallee(common)
	if symbol == nil {
		if spec, _ := typesutil.LookupTypeSpec(common.Value.Type()); spec.Is(catalog.OutboundCall) {
			return wiring.Send, true
		}
		return wiring.Call, !typesutil.IsNamed(common.Value.Type(), "context", "CancelFunc")
	}
	spec := symbol.Spec
	switch {
	case symbol.DeclaredPolicies != 0:
		return wiring.RunDeclared, true
	case findContainerRole(symbol) != 0:
		return wiring.Inject, true
	case isDispatched(common, symbol):
		return wiring.Dispatch, true
	case symbol.IsOutbound():
		return wiring.Send, true
	case symbol.Body != nil:
		return wiring.Call, symbol.Body.Summary.NeedsLinking
	case spec != nil && spec.Index(catalog.Callback) >= 0:
		return wiring.RunCallback, !spec.Has(catalog.ReturnsFunc) && !spec.Is(catalog.Middleware)
	}
	// A library that wraps a handler runs it when its result is served.
	if result := call.Value(); result != nil && !ssautil.IsUnused(result) && entrypoint.IsHandlerType(result.Type()) {
		return 0, false
	}
	return wiring.Escape, l.isEscape(common, symbol)
}

// isDispatched reports whether a first-party implementation may stand behind the method of call.
func isDispatched(call *ssa.CallCommon, method *callee.Symbol) bool {
	if method.Func.Name() == catalog.ServeHTTPMethod && method.IsMethod() && method.Body == nil {
		return true
	}
	return call.IsInvoke() && (method.Operation != nil || effects.IsUserInterfaceMethod(method))
}

// isEscape reports whether call, of an unanalyzed function, serves requests or receives first-party code that it may run.
func (l *Lowerer) isEscape(call *ssa.CallCommon, symbol *callee.Symbol) bool {
	if symbol.Effects.Has(catalog.ServesRequests) || l.isLongRunning(symbol) {
		return true
	}
	// The catalog says what a described function does with its arguments.
	isDescribed := symbol.Spec != nil && symbol.Key != catalog.Chained
	if isDescribed || symbol.Effects == catalog.Telemetry || symbol.ResultFlags&term.GeneratedClient != 0 {
		return false
	}
	importPath := typesutil.GetPackagePath(symbol.Func)
	if symbol.IsMethod() && catalog.IsCommandLibrary(importPath) {
		return true
	}
	// Of the standard library, only net/http keeps objects to call them later.
	takesOnlyCallbacks := l.Callees.IsStandardPackage(importPath) && importPath != "net/http" || symbol.Effects.Has(catalog.DatabaseAccess)
	params := symbol.ListParamTypes()
	for i, arg := range ssautil.ListArguments(call) {
		isReceiver, t := i == 0 && symbol.IsMethod(), ssautil.StripConversions(arg).Type()
		if isReceiver || i >= len(params) {
			continue
		}
		if typesutil.IsFunc(typesutil.StripSlice(t)) || !takesOnlyCallbacks && l.mayCarryCode(t, params[i]) {
			return true
		}
	}
	return false
}

// mayCarryCode reports whether an argument of type t, for a parameter of type param, can bring first-party code to a library.
func (l *Lowerer) mayCarryCode(t, param types.Type) bool {
	if typesutil.IsScalar(t) || typesutil.IsRequest(t) {
		return false
	}
	if methods, ok := typesutil.StripSlice(param).Underlying().(*types.Interface); ok {
		// A container takes its constructors as a list of any.
		return !methods.Empty() || typesutil.HasUnderlying[*types.Slice](param) || l.Callees.IsComponent(t)
	}
	return slices.ContainsFunc(typesutil.ListFields(typesutil.StripSlice(t)), func(field *types.Var) bool {
		return field.Exported() && (typesutil.IsFunc(field.Type()) || types.IsInterface(field.Type()))
	})
}

// isLongRunning reports whether symbol is a function of a dependency that works until it is stopped, going by its name.
func (l *Lowerer) isLongRunning(symbol *callee.Symbol) bool {
	importPath := typesutil.GetPackagePath(symbol.Func)
	isUnknownLibrary := symbol.Effects.Has(catalog.Unknown) && !l.Callees.IsStandardPackage(importPath) && !catalog.IsCommandLibrary(importPath)
	return isUnknownLibrary && symbol.Func.Signature().Results().Len() < 2 && catalog.LongRunning.MatchString(symbol.Func.Name())
}
