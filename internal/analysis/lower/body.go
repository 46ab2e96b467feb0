package lower

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/effects"
	"github.com/reslint/reslint/internal/analysis/readonly"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/analysis/wiring"
	"github.com/reslint/reslint/internal/catalog"
)

// bodyBuilder lowers the functions of one package.
type bodyBuilder struct {
	*Lowerer
	// linked evaluates values for the linker, and Values for this package alone.
	linked *valueflow.Evaluator
}

// hasResult reports whether the linker computes the results of call.
func (l *Lowerer) hasResult(call ssa.CallInstruction) bool {
	kind, isStep := l.classifyCall(call)
	return isStep && (kind == wiring.Call || kind == wiring.Dispatch || kind == wiring.RunCallback || kind == wiring.Inject)
}

func (b *bodyBuilder) lowerFunction(fn *source.FuncInfo) *wiring.Body {
	own := b.GetFeatures(fn)
	body := &wiring.Body{
		Func: fn.Ref, OwnEffects: fn.Summary.EffectSet, AllEffects: fn.Summary.EffectSet, ServesHealth: fn.Summary.ServesHealth,
		HandlesIdempotency: own.Has(catalog.UsesIdempotencyKey), Results: b.lowerResults(fn), ModifiedParams: b.lowerModifiedParams(fn),
	}
	if fn.Ref.HasReceiver {
		body.Signature = formatSignature(fn.SSA.Signature)
	}
	// Only a function that is used as a value, here or in another package, can reach a container.
	if mayBeValue := fn.Ref.Parent != nil || len(fn.Uses) > 0 || !fn.Ref.HasReceiver && token.IsExported(fn.SSA.Name()); mayBeValue {
		body.ParamSlots, body.ResultSlots = b.lowerSlots(fn.SSA.Signature.Params()), b.lowerSlots(fn.SSA.Signature.Results())
	}
	if !fn.Summary.NeedsLinking {
		body.BlockingCalls = fn.Summary.BlockingCalls
		return body
	}
	body.System, body.OwnEffects, body.RunsForever = b.Callees.FindSystem(fn.SSA, false), own, b.runsForever(fn)
	listFrames := b.NewFrameLister(fn)
	calls := map[ssa.Instruction]*callee.CallSite{}
	for _, call := range b.ListCallSites(fn) {
		calls[call.Instr] = call
	}
	for _, instr := range b.listInExecutionOrder(fn.SSA) {
		if call := calls[instr]; call != nil {
			steps := b.lowerCall(call)
			if len(steps) == 0 {
				body.OwnEffects |= call.EffectSet
				body.BlockingCalls = summary.MergeBlockingCalls(body.BlockingCalls, call.BlockingCalls)
				b.noteInboundDeadline(body, call.Instr)
				if call.EffectSet&^(catalog.Pure|catalog.Telemetry) != 0 && listFrames(call).HasPolicy(catalog.Protections) {
					steps = append(steps, &wiring.Step{Kind: wiring.Opaque, EffectSet: call.EffectSet})
				}
			}
			for _, step := range steps {
				step.Site, step.Frames = b.Source.GetSite(instr), slices.Concat(b.listEventLoopFrames(instr), listFrames(call))
				step.Guards = effects.ListGuards(instr)
				if call.Has(summary.OutboundCall) {
					step.Flags |= wiring.SendsLocally
				}
				step.Flags |= b.classifyRequest(step, call.Instr)
			}
			body.Steps = append(body.Steps, steps...)
		}
		for _, write := range b.heapWrites[instr] {
			if b.isRelevantWrite(write) {
				body.Steps = append(body.Steps, b.lowerWrite(write))
			}
		}
	}
	return body
}

// classifyRequest returns the flags that say what the call of step asks of its server.
func (b *bodyBuilder) classifyRequest(step *wiring.Step, call ssa.CallInstruction) wiring.StepFlags {
	if own, ok := b.Blocking.Classify(call); ok && own.Kind == summary.BlockingQuery && step.Kind != wiring.Opaque {
		return wiring.QueriesDatabase
	}
	// Only a call that is seen to send is scanned, since most dynamic calls send nothing.
	if maySend := step.Is(wiring.SendsLocally) || step.Kind == wiring.Send; maySend && readonly.IsReadOnly(b.Callees, call) {
		return wiring.ReadOnly
	}
	return 0
}

func (b *bodyBuilder) listInExecutionOrder(fn *ssa.Function) []ssa.Instruction {
	blocks := slices.SortedStableFunc(slices.Values(fn.Blocks), func(x, y *ssa.BasicBlock) int { return b.Source.Graph.Compare(x.Instrs[0], y.Instrs[0]) })
	var instructions []ssa.Instruction
	for _, block := range blocks {
		instructions = append(instructions, block.Instrs...)
	}
	return instructions
}

// listEventLoopFrames marks an instruction in a loop that is not a retry and has no fixed set of iterations.
func (b *bodyBuilder) listEventLoopFrames(instr ssa.Instruction) summary.Frames {
	if call, ok := instr.(ssa.CallInstruction); ok && ssautil.FindRangeBody(call.Common()) != nil {
		return summary.Frames{{Context: summary.EventLoop, Site: b.Source.GetSite(instr)}}
	}
	for _, loop := range b.Loops.ListLoops(b.Source.GetFunc(instr.Parent())) {
		if !loop.Contains(instr.Block()) || loop.IsRetry() {
			continue
		}
		isBounded := slices.ContainsFunc(loop.ListExits(), func(exit ssautil.Condition) bool {
			hasNext, _ := exit.Test.(*ssa.Extract)
			return hasNext != nil && ssautil.Is[*ssa.Next](hasNext.Tuple) || b.Loops.IsCountedExit(loop, exit)
		})
		if !isBounded {
			return summary.Frames{{Context: summary.EventLoop, Site: b.Source.GetSite(instr)}}
		}
	}
	return nil
}

func (b *bodyBuilder) lowerResults(fn *source.FuncInfo) []*term.Term {
	declared, returns := fn.SSA.Signature.Results(), ssautil.ListReturns(fn.SSA)
	var results []*term.Term
	for i := range declared.Len() {
		if b.isRelevantType(declared.At(i).Type()) && (fn.Summary.NeedsLinking || isCalledDynamically(fn)) {
			results = append(results, make([]*term.Term, i-len(results))...)
			results = append(results, b.linked.JoinReturnedValues(returns, i))
		}
	}
	return results
}

// isCalledDynamically reports whether the linker can meet fn as a function value or behind an interface.
func isCalledDynamically(fn *source.FuncInfo) bool {
	return fn.Ref.Parent != nil || fn.Ref.HasReceiver || len(fn.Uses) > 0
}

// isRelevantType reports whether a value of type t can decide a call target or a property of an outbound call.
func (b *bodyBuilder) isRelevantType(t types.Type) bool {
	if typesutil.IsError(t) || typesutil.IsBasic(t, types.IsBoolean) || b.Callees.GetRole(t) == callee.DTOType {
		return false
	}
	declared := typesutil.FindTypeName(t)
	return declared == nil || typesutil.IsDuration(t) || catalog.LookupPackageEffects(declared.Pkg().Path()) != catalog.Telemetry
}

// lowerModifiedParams returns the post-states of the parameters of a function that may be a functional option.
func (b *bodyBuilder) lowerModifiedParams(fn *source.FuncInfo) []summary.ModifiedParam {
	if fn.Ref.Parent == nil && len(fn.Uses) == 0 {
		return nil
	}
	var modified []summary.ModifiedParam
	for i, param := range fn.SSA.Params {
		if t := param.Type(); (typesutil.IsPointer(t) || typesutil.IsHeader(t)) && !b.Callees.IsComponent(t) {
			if postState := b.Values.ComputeParamPostState(fn, i); postState != nil {
				modified = append(modified, summary.ModifiedParam{Index: i, Value: postState})
			}
		}
	}
	return modified
}

// noteInboundDeadline records call if it gives a timeout to the context of a handler.
func (b *bodyBuilder) noteInboundDeadline(body *wiring.Body, call ssa.CallInstruction) {
	derive, ok := call.(*ssa.Call)
	symbol := b.Callees.FindCallee(call.Common())
	if ok && body.Func.IsHandler && symbol != nil && symbol.Spec.Is(catalog.DerivesContext) && symbol.Spec.Policy == catalog.Timeout {
		body.InboundDeadline = b.linked.EvaluateResult(derive, 0)
	}
}

func (b *bodyBuilder) lowerArguments(call ssa.CallInstruction) []*term.Term {
	args := b.linked.EvaluateArguments(call)
	for i, value := range ssautil.ListArguments(call.Common()) {
		// A constant flag can rule out a step of the callee.
		isFlag := typesutil.IsBasic(value.Type(), types.IsBoolean) && (ssautil.Is[*ssa.Const](value) || ssautil.Is[*ssa.Parameter](value))
		if !isFlag && !b.isRelevantType(value.Type()) {
			args[i] = term.Unknown
		}
	}
	return args
}

func (b *bodyBuilder) lowerCall(call *callee.CallSite) []*wiring.Step {
	instr, common := call.Instr, call.Instr.Common()
	kind, isStep := b.classifyCall(instr)
	if !isStep {
		return nil
	}
	symbol, site := b.Callees.FindCallee(common), b.Source.GetSite(instr)
	step := &wiring.Step{Kind: kind, EffectSet: catalog.Unknown}
	if symbol != nil {
		step.EffectSet = symbol.Effects
	}
	switch kind {
	case wiring.Call:
		b.lowerFunctionCall(step, instr, symbol)
	case wiring.Send:
		step.EffectSet, step.Target = call.EffectSet, b.lowerOutboundCall(instr, symbol)
	case wiring.Dispatch:
		step.Methods, step.Signature, step.EffectSet = listMethodNames(common.Value.Type()), formatSignature(symbol.Func.Signature()), call.EffectSet
		if b.isEscape(common, symbol) {
			step.Flags |= wiring.MayEscape
			b.lowerEscape(step, instr, symbol)
		} else {
			step.Name, step.Args = symbol.Func.Name(), b.lowerArguments(instr)
		}
		if symbol.IsOutbound() {
			step.Target = b.lowerOutboundCall(instr, symbol)
		}
	case wiring.RunCallback:
		args := b.linked.EvaluateArguments(instr)
		step.Target = b.linked.NewLibraryCall(symbol, args, site)
		step.Args = []*term.Term{term.FindArgument(symbol.Spec, args, catalog.Callback), term.FindArgument(symbol.Spec, args, catalog.FallbackFunc)}
	case wiring.RunDeclared:
		var steps []*wiring.Step
		for _, scope := range effects.ListDeclaredScopes(symbol, b.linked.EvaluateArguments(instr), site) {
			steps = append(steps, &wiring.Step{Kind: kind, Target: scope.Callback, Args: scope.Args, Declared: scope.Frames})
		}
		return steps
	case wiring.Escape:
		b.lowerEscape(step, instr, symbol)
	case wiring.Inject:
		b.lowerInjection(step, instr, symbol)
	}
	return []*wiring.Step{step}
}

func (b *bodyBuilder) lowerFunctionCall(step *wiring.Step, call ssa.CallInstruction, symbol *callee.Symbol) {
	if loopBody := ssautil.FindRangeBody(call.Common()); loopBody != nil && symbol == nil {
		step.Target = b.linked.Evaluate(loopBody)
		return
	}
	step.Target, step.Args = b.linked.Evaluate(call.Common().Value), b.lowerArguments(call)
	if symbol == nil && b.IsSupplied(b.Values.Evaluate(call.Common().Value), b.Source.GetSite(call)) {
		step.Flags |= wiring.CallsSupplied
	}
}

func (b *bodyBuilder) lowerOutboundCall(call ssa.CallInstruction, symbol *callee.Symbol) *term.Term {
	args, site := b.linked.EvaluateArguments(call), b.Source.GetSite(call)
	if symbol == nil {
		_, key := typesutil.LookupTypeSpec(call.Common().Value.Type())
		return term.NewUninterpretedCall(key, args, site)
	}
	return b.linked.NewOutboundCall(symbol, args, site)
}

func (b *bodyBuilder) lowerEscape(step *wiring.Step, call ssa.CallInstruction, symbol *callee.Symbol) {
	name, signature := symbol.Func.Name(), symbol.Func.Signature()
	step.Name, step.Args, step.Route = name, b.lowerArguments(call), b.entryPoints.FindRoutePath(call.Common())
	if b.isLongRunning(symbol) {
		step.EffectSet |= catalog.ServesRequests
	}
	// A function that returns no error cannot be an executor, which reports the failure of its callback.
	isExecutor := typesutil.ReturnsError(signature) && !catalog.Registration.MatchString(name)
	switch isUnknown := symbol.Effects.Has(catalog.Unknown); {
	case isUnknown && isExecutor:
		step.Flags |= wiring.RunsNow | wiring.MayProtect
	case !isUnknown && !catalog.Registration.MatchString(name):
		step.Flags |= wiring.RunsNow
	}
	for i, param := range symbol.ListParamTypes() {
		if i > 0 || !symbol.IsMethod() {
			step.ArgumentMethods = append(step.ArgumentMethods, listMethodNames(typesutil.StripSlice(param))...)
		}
	}
	if symbol.IsMethod() {
		step.Flags |= wiring.IsMethod
		if slices.Contains(catalog.MiddlewareMethods, name) {
			step.Flags |= wiring.AddsMiddleware
		}
	}
}

// formatSignature prints the parameter and result types of signature, without their names.
func formatSignature(signature *types.Signature) string {
	var text strings.Builder
	for _, tuple := range []*types.Tuple{signature.Params(), signature.Results()} {
		for variable := range tuple.Variables() {
			text.WriteString(typesutil.FormatType(types.Unalias(variable.Type()), nil))
			text.WriteByte(',')
		}
		text.WriteByte(';')
	}
	return text.String()
}

func listMethodNames(t types.Type) []string {
	if !types.IsInterface(t) {
		return nil
	}
	return term.Map(typesutil.ListMethods(t), (*types.Func).Name)
}

func (b *bodyBuilder) lowerWrite(write valueflow.RootedWrite) *wiring.Step {
	step := &wiring.Step{Kind: wiring.Store, Site: b.Source.GetSite(write.Instr)}
	if call, ok := write.Instr.(ssa.CallInstruction); ok {
		if arg := ssautil.ListArguments(call.Common())[write.ArgIndex]; b.Callees.IsComponent(ssautil.StripConversions(arg).Type()) {
			step.Kind, step.Target = wiring.Clobber, b.linked.Evaluate(arg)
			return step
		}
	}
	step.Target = b.linked.Load(valueflow.AccessPath{Root: write.Root}, write.Instr)
	step.Args = []*term.Term{b.linked.EvaluateWrite(write.Write)}
	for _, field := range write.Fields {
		selector := *field.Selector
		selector.Text = field.Key
		step.Path = append(step.Path, &selector)
	}
	definition, isLocal := write.Root.(ssa.Instruction)
	isInitializer := isLocal && definition.Block() == write.Instr.Block()
	if !isInitializer && !b.Source.Graph.IsOnMainPath(write.Instr) && !ssautil.IsPackageInitializer(write.Instr.Parent()) {
		step.Flags |= wiring.Conditional
	}
	if write.AddsElement {
		step.Flags |= wiring.AddsElement
	}
	return step
}
