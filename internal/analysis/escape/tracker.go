package escape

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/analysis/valueflow"
	"github.com/reslint/reslint/internal/catalog"
)

// tracker computes the escape state of one object from the uses of all the values that hold it.
type tracker struct {
	*Analyzer
	// owner is the function that creates the object or receives it as a parameter.
	owner *ssa.Function
	// definition is nil for a parameter.
	definition ssa.Instruction
	holders    map[ssa.Value]bool

	state summary.EscapeState
	// escapingStores are the stores through which the object escapes.
	escapingStores []*ssa.Store
}

// trackValue follows object, an instruction's result or a parameter, through its function and the closures in it.
func (a *Analyzer) trackValue(object ssa.Value) *tracker {
	t := &tracker{Analyzer: a, owner: object.Parent(), holders: map[ssa.Value]bool{}}
	t.definition, _ = object.(ssa.Instruction)
	t.walkHolder(object)
	return t
}

func (t *tracker) has(states summary.EscapeState) bool { return t.state&states != 0 }

// addHolder records that v holds the object. It reports false if that is known or impossible.
func (t *tracker) addHolder(v ssa.Value) bool {
	if t.holders[v] || typesutil.IsScalar(v.Type()) || typesutil.IsResponse(v.Type()) {
		return false
	}
	t.holders[v] = true
	return true
}

func (t *tracker) walkHolder(holder ssa.Value) {
	if !t.addHolder(holder) {
		return
	}
	ssautil.WalkUses(holder, func(user ssa.Instruction, used ssa.Value) ssautil.Action {
		resultHoldsObject := t.visitUse(user, used)
		if result, ok := user.(ssa.Value); ok && resultHoldsObject && t.addHolder(result) {
			return ssautil.Follow
		}
		return ssautil.Skip
	})
}

// visitUse records what user does with holder, and reports whether the result of user holds the object too.
func (t *tracker) visitUse(user ssa.Instruction, holder ssa.Value) bool {
	switch user := user.(type) {
	case *ssa.Return:
		if user.Parent() == t.owner {
			t.state |= summary.Returned
		} else {
			// The callers of a closure are not known.
			t.state |= summary.Escapes
		}
	case *ssa.Store:
		if user.Val == holder {
			t.visitStore(user)
		}
	case *ssa.MapUpdate:
		if user.Map != holder {
			t.state |= summary.Escapes | summary.StoredInMap
		}
	case *ssa.Send:
		t.visitChannelOperation(user, user.X == holder)
	case *ssa.Select:
		t.visitChannelOperation(user, slices.ContainsFunc(user.States, func(state *ssa.SelectState) bool { return state.Send == holder }))
	case *ssa.Go:
		t.state |= summary.Escapes
	case *ssa.MakeClosure:
		// The wrapper behind a method value has no analyzed body.
		if closure := user.Fn.(*ssa.Function); t.source.GetFunc(closure) != nil {
			t.walkHolder(closure.FreeVars[slices.Index(user.Bindings, holder)])
		}
		return true
	case ssa.CallInstruction:
		return t.visitCall(user, holder)
	case *ssa.UnOp:
		return user.Op == token.MUL
	case *ssa.FieldAddr, *ssa.Field:
		return t.mayBeStateful(user.(ssa.Value).Type())
	case *ssa.BinOp:
	default:
		return true
	}
	return false
}

// mayBeStateful reports whether a value of type valueType can be a stateful object, or hold one.
func (a *Analyzer) mayBeStateful(valueType types.Type) bool {
	element := typesutil.StripSlice(typesutil.Deref(valueType))
	switch {
	case a.callees.GetContainedPolicyKinds(element) != 0, a.callees.IsGeneratedClient(element):
		return true
	case typesutil.IsFunc(element), typesutil.HasUnderlying[*types.Chan](element):
		// A closure can capture the object, and a channel can be a semaphore.
		return true
	}
	isOpaque := types.IsInterface(element) || typesutil.IsLibraryType(element)
	return isOpaque && !typesutil.IsScalar(element)
}

// visitChannelOperation handles an operation that sends the object if isSent, and otherwise uses it as the channel.
func (t *tracker) visitChannelOperation(operation ssa.Instruction, isSent bool) {
	if isSent {
		t.state |= summary.Escapes
		return
	}
	t.recordUse(operation, operation.Parent())
}

func (t *tracker) visitStore(store *ssa.Store) {
	destination := t.values.ComputeAccessPath(store.Addr)
	if t.isLocalMemory(destination, store) {
		t.walkHolder(destination.Root)
		return
	}
	t.state |= summary.Escapes
	t.escapingStores = append(t.escapingStores, store)
}

// isLocalMemory reports whether destination, the address of store, lies in memory that the owner allocates.
func (t *tracker) isLocalMemory(destination valueflow.AccessPath, store *ssa.Store) bool {
	root, isInstruction := destination.Root.(ssa.Instruction)
	if !isInstruction || !ssautil.Encloses(t.owner, root.Parent()) {
		return false
	}
	isWholeVariable := len(destination.Fields) == 0 && !destination.IsIndirect && !destination.IsIndexed
	isInsideVariable := ssautil.Is[*ssa.Alloc](root) && !destination.IsIndirect
	if isWholeVariable || isInsideVariable {
		return true
	}
	// What a call returns, or a variable points to, may live anywhere.
	pointee := t.values.Load(valueflow.AccessPath{Root: destination.Root}, store)
	return !slices.ContainsFunc(pointee.Alternatives(), mayBeSharedMemory)
}

func mayBeSharedMemory(value *term.Term) bool {
	isAllocated := value.Op == term.OpZero || value.Op == term.OpList || value.Op == term.OpObject
	isFromConstructor := value.Spec() != nil || value.Is(term.GeneratedClient)
	return !isAllocated && !isFromConstructor
}

// recordUse records that user exercises the object, for an outbound call if the function scope makes one.
func (t *tracker) recordUse(user ssa.Instruction, scope *ssa.Function) {
	t.state |= summary.Used
	if t.effects.Summarize(t.source.GetFunc(scope)).EffectSet.Has(catalog.Outbound) {
		t.state |= summary.UsedByOutboundCall
	}
	if t.isUsedRepeatedly(user) {
		t.state |= summary.Escapes
	}
}

// isUsedRepeatedly reports whether user, or a closure around it, is in a loop that does not also create the object.
// The attempts of a retry loop count as one use.
func (t *tracker) isUsedRepeatedly(user ssa.Instruction) bool {
	fn := t.source.GetFunc(user.Parent())
	isInOuterLoop := slices.ContainsFunc(t.effects.Loops.ListLoops(fn), func(loop *retryloop.Loop) bool {
		createsObject := t.definition != nil && loop.Contains(t.definition.Block())
		return loop.Contains(user.Block()) && len(loop.Attempts) == 0 && !createsObject
	})
	if isInOuterLoop || fn.SSA == t.owner || fn.Closure == nil {
		return isInOuterLoop
	}
	return ssautil.IsRangeBody(fn.SSA) || t.isUsedRepeatedly(fn.Closure)
}

func (t *tracker) recordCall(call ssa.CallInstruction) {
	t.recordUse(call, ssautil.FindOutermost(call.Parent()))
}

// visitCall records what call does with holder, and reports whether its result holds the object.
func (t *tracker) visitCall(call ssa.CallInstruction, holder ssa.Value) (resultHoldsObject bool) {
	common := call.Common()
	if ssautil.Is[*ssa.Builtin](common.Value) {
		return true
	}
	if isOptionCall(common) {
		return false
	}
	symbol := t.callees.FindCallee(common)
	if symbol == nil {
		return t.visitDynamicCall(call, holder)
	}
	for index, arg := range ssautil.ListArguments(common) {
		if arg == holder && t.visitArgument(call, symbol, index) {
			resultHoldsObject = true
		}
	}
	return resultHoldsObject
}

// isOptionCall reports whether call applies an element of a variadic parameter to one pointer, as a constructor does with its options.
func isOptionCall(call *ssa.CallCommon) bool {
	load, ok := call.Value.(*ssa.UnOp)
	if !ok || len(call.Args) != 1 || !typesutil.IsPointer(call.Args[0].Type()) || typesutil.IsRequest(call.Args[0].Type()) {
		return false
	}
	element, ok := load.X.(*ssa.IndexAddr)
	constructor := load.Parent()
	return ok && constructor.Signature.Variadic() && element.X == constructor.Params[len(constructor.Params)-1]
}

func (t *tracker) visitDynamicCall(call ssa.CallInstruction, holder ssa.Value) (resultHoldsObject bool) {
	results := call.Common().Signature().Results()
	switch {
	case call.Common().Value != holder:
		t.state |= summary.Escapes
	case results.Len() == 1 && typesutil.IsFunc(results.At(0).Type()):
		// The holder is a middleware.
		return true
	default:
		t.recordCall(call)
	}
	return false
}

// visitArgument handles a holder that is the argument at index, the receiver first, in a call of symbol.
func (t *tracker) visitArgument(call ssa.CallInstruction, symbol *callee.Symbol, index int) (resultHoldsObject bool) {
	spec, args := symbol.Spec, ssautil.ListArguments(call.Common())
	isReceiver := index == 0 && symbol.IsMethod()
	isBreakerMethod := isReceiver && t.callees.IsBreakerType(args[0].Type())
	switch {
	case isBreakerMethod, exercisesArguments(symbol):
		t.recordCall(call)
	case spec != nil && invoke.GetCallbackContext(spec) != 0:
		// The library keeps the callback to run it later.
		t.state |= summary.Escapes
	case spec.Has(catalog.MutatesReceiver) && index > 0:
		t.walkHolder(t.values.ComputeAccessPath(args[0]).Root)
		return true
	case keepsArgumentInResult(symbol, index):
		return true
	case symbol.Body != nil:
		state := t.getParamState(symbol.Body, index)
		t.state |= state & summary.Escapes
		if state&summary.Used != 0 {
			t.recordCall(call)
		}
		return state&summary.Returned != 0
	case symbol.Effects == catalog.Telemetry:
	case !isReceiver, isLongRunning(symbol.Func):
		t.state |= summary.Escapes
	case call.Common().IsInvoke() && symbol.Func.Name() != catalog.CloseMethod:
		t.recordCall(call)
	}
	return false
}

// exercisesArguments reports whether a call of symbol sends a request, applies a policy or runs a callback at once.
func exercisesArguments(symbol *callee.Symbol) bool {
	spec := symbol.Spec
	takesCallback := spec.Is(catalog.RunsCallback) || spec.Is(catalog.Executor)
	runsCallback := takesCallback && !spec.Has(catalog.ReturnsFunc)
	appliesPolicy := symbol.DeclaredPolicies != 0 || spec.Is(catalog.AcquiresPermit) || spec.Is(catalog.RateLimitCheck)
	// An inbound limiter that returns no handler judges one request.
	results := symbol.Func.Signature().Results()
	limitsRequest := spec.Is(catalog.InboundRateLimiter) && results.Len() == 1 && typesutil.IsPointer(results.At(0).Type())
	return symbol.IsOutbound() || appliesPolicy || runsCallback || limitsRequest
}

// keepsArgumentInResult reports whether symbol is a library or generated function whose result holds the argument at index.
func keepsArgumentInResult(symbol *callee.Symbol, index int) bool {
	spec := symbol.Spec
	hasRole := spec != nil && spec.Role(index) != catalog.NoRole
	return hasRole || spec.Is(catalog.Identity) || spec.Is(catalog.Constructor) || symbol.ResultFlags&term.GeneratedClient != 0
}

// isLongRunning reports whether method is named like a server's main loop, and returns at most an error.
func isLongRunning(method *types.Func) bool {
	return method.Signature().Results().Len() <= 1 && catalog.LongRunning.MatchString(method.Name())
}
