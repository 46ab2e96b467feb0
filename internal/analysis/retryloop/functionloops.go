package retryloop

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// form is the construct that repeats the body of a loop.
type form uint8

const (
	naturalLoop form = iota
	// recursion is a call of the function itself, directly or through functions that only forward their parameters.
	recursion
	// indirectRecursion is a tail call of a function that calls the first one again, directly or through further tail calls.
	indirectRecursion
	rangeOverFunc
)

// maxRecursionHelpers bounds the other functions in the cycle of an indirectRecursion.
const maxRecursionHelpers = 6

// iterator is the loop of a local iterator function. Its one attempt is the call of yield.
type iterator struct {
	*Loop
	// bind replaces the iterator's parameters by the arguments in the range statement.
	bind func(*term.Term) *term.Term
}

// findFunctionLoop returns the unclassified loop whose iterations are the runs of fn, or nil if fn does not repeat itself.
func (c *Classifier) findFunctionLoop(fn *source.FuncInfo, calls []*callee.CallSite) *Loop {
	continuations, loopForm := c.listContinuations(fn, calls)
	if len(continuations) == 0 {
		return nil
	}
	if c.functionCycles[fn] == nil {
		c.functionCycles[fn] = ssautil.NewFunctionLoop(continuations)
	}
	loop := &Loop{Loop: c.functionCycles[fn], fn: fn, form: loopForm, source: c.source}
	for _, call := range calls {
		block := call.Instr.Block()
		followsContinuation := slices.ContainsFunc(continuations, func(next ssa.Instruction) bool {
			return next == call.Instr || c.source.Graph.Precedes(next, call.Instr)
		})
		// A function that works on after its recursive call solves a smaller problem with it.
		if followsContinuation && !slices.Contains(continuations, ssa.Instruction(call.Instr)) && isCandidate(call) && !isCloseCall(c.callees, call) {
			return nil
		}
		if loop.Contains(block) && c.source.Graph.FindInnermostLoop(block) == nil && !followsContinuation {
			loop.addCall(call)
		}
	}
	if loopForm == rangeOverFunc {
		loop.iterator = c.findIterator(fn)
	}
	if loopForm == recursion {
		loop.nextArguments = term.Map(continuations, func(continuation ssa.Instruction) []ssa.Value {
			args, _ := c.matchRecursiveCall(continuation.(*ssa.Call), fn)
			return args
		})
	}
	return loop
}

func (c *Classifier) listContinuations(fn *source.FuncInfo, calls []*callee.CallSite) (continuations []ssa.Instruction, loopForm form) {
	if ssautil.IsRangeBody(fn.SSA) {
		for _, ret := range ssautil.ListReturns(fn.SSA) {
			if continues, _ := ssautil.GetConstantNumber(ret.Results[0]); continues != 0 {
				continuations = append(continuations, ret)
			}
		}
		return continuations, rangeOverFunc
	}
	loopForm = recursion
	for _, site := range calls {
		call, isCall := site.Instr.(*ssa.Call)
		// A call in a loop visits the elements of a collection.
		if !isCall || c.source.Graph.FindInnermostLoop(call.Block()) != nil {
			continue
		}
		if _, isRecursive := c.matchRecursiveCall(call, fn); isRecursive {
			continuations = append(continuations, call)
		} else if target := c.findLocalCallee(call); target != nil && isTailCall(call) && c.callsBack(target, fn) {
			continuations, loopForm = append(continuations, call), indirectRecursion
		}
	}
	return continuations, loopForm
}

// matchRecursiveCall returns the arguments that fn receives, if call is its next run.
func (c *Classifier) matchRecursiveCall(call *ssa.Call, fn *source.FuncInfo) (args []ssa.Value, ok bool) {
	if c.findLocalCallee(call) == fn {
		return call.Call.Args, true
	}
	return c.simulator.ResolveArguments(call, fn)
}

// callsBack reports whether helper calls fn, or leads to it through tail calls alone.
// A longer cycle with other calls is usually the traversal of a recursive structure.
func (c *Classifier) callsBack(helper, fn *source.FuncInfo) bool {
	if slices.ContainsFunc(fn.Callers, func(call ssa.CallInstruction) bool { return call.Parent() == helper.SSA }) {
		return true
	}
	isVisited, callees := map[*source.FuncInfo]bool{fn: true}, []*source.FuncInfo{fn}
	for range maxRecursionHelpers {
		var callers []*source.FuncInfo
		for _, target := range callees {
			for _, site := range target.Callers {
				caller := c.source.GetFunc(site.Parent())
				if call, isCall := site.(*ssa.Call); isCall && caller != nil && !isVisited[caller] && isTailCall(call) {
					isVisited[caller], callers = true, append(callers, caller)
				}
			}
		}
		callees = callers
	}
	return isVisited[helper]
}

// findLocalCallee returns the local function, or the closure in a captured variable, that call calls. It may return nil.
func (c *Classifier) findLocalCallee(call *ssa.Call) *source.FuncInfo {
	if symbol := c.callees.FindCallee(call.Common()); symbol != nil {
		if symbol.Body.IsLocal() {
			return symbol.Body
		}
		return nil
	}
	path := c.values.ComputeAccessPath(call.Call.Value)
	if writes := c.values.ListWrites(path.Root); ssautil.Is[*ssa.Alloc](path.Root) && len(writes) == 1 && writes[0].ReplacesWhole() {
		if closure, ok := writes[0].Value.(*ssa.MakeClosure); ok {
			return c.source.GetFunc(closure.Fn.(*ssa.Function))
		}
	}
	return nil
}

// isTailCall reports whether the function returns after call with no other call, apart from the deferred ones.
func isTailCall(call *ssa.Call) bool {
	block := call.Block()
	rest := block.Instrs[slices.Index(block.Instrs, ssa.Instruction(call))+1:]
	// A call at the end of a branch jumps to the return that the branches share.
	if ssautil.Is[*ssa.Jump](ssautil.GetTerminator(block)) {
		block = block.Succs[0]
		rest = slices.Concat(rest, block.Instrs)
	}
	return ssautil.Is[*ssa.Return](ssautil.GetTerminator(block)) && !slices.ContainsFunc(rest, func(instr ssa.Instruction) bool { return ssautil.Is[*ssa.Call](instr) })
}

// findIterator returns the iterator that runs the range body, if it is local and yields at one call in a loop.
func (c *Classifier) findIterator(body *source.FuncInfo) *iterator {
	var function *term.Term
	for _, user := range ssautil.ListReferrers(body.Closure) {
		if call, ok := user.(*ssa.Call); ok {
			function = c.values.Evaluate(call.Call.Value)
		}
	}
	if function == nil {
		return nil
	}
	fn := c.source.FindBody(function)
	if !fn.IsLocal() || len(fn.SSA.Params) == 0 {
		return nil
	}
	uses := ssautil.ListReferrers(fn.SSA.Params[len(fn.SSA.Params)-1])
	if len(uses) != 1 {
		return nil
	}
	substitution := c.values.Terms.NewSubstitution(c.program.Summarize(fn).Owner, function.Args, function.Captured)
	loop := c.FindLoop(uses[0])
	if loop == nil {
		return nil
	}
	yielding := *loop
	yielding.Attempts = slices.DeleteFunc(slices.Clone(loop.Calls), func(call *callee.CallSite) bool { return call.Instr != uses[0] })
	if !yielding.IsRetry() {
		return nil
	}
	return &iterator{&yielding, substitution.Apply}
}

// findYieldedValue returns what the iterator of l passes for the range variable param, or nil if that is unknown.
func (l *Loop) findYieldedValue(param *ssa.Parameter) ssa.Value {
	index := slices.Index(l.fn.SSA.Params, param)
	if l.iterator == nil || index < 0 || len(l.iterator.Attempts[0].Instr.Common().Args) <= index {
		return nil
	}
	return l.iterator.Attempts[0].Instr.Common().Args[index]
}

// visitsItems reports whether each run of the function of loop works on another element of a collection.
func (c *Classifier) visitsItems(loop *Loop) bool {
	if loop.iterator != nil && c.iteratesOverItems(loop.iterator.Loop) {
		return true
	}
	isItem := func(v ssa.Value) bool {
		param, ok := v.(*ssa.Parameter)
		switch {
		case !ok || !loop.isVariable(param) || typesutil.IsContext(param.Type()):
			return false
		case loop.form != rangeOverFunc:
			return typesutil.HasUnderlying[*types.Slice](param.Type())
		}
		yielded := loop.findYieldedValue(param)
		return yielded == nil || !loop.iterator.isInductionVar(yielded)
	}
	return slices.ContainsFunc(loop.Calls, func(call *callee.CallSite) bool {
		return isCandidate(call) && slices.ContainsFunc(call.Instr.Operands(nil), func(operand *ssa.Value) bool {
			return c.values.AnyInBackwardSlice(*operand, isItem)
		})
	})
}

// ReplacesRequest reports whether l is a recursion that may pass another request or body to its next attempt.
func (l *Loop) ReplacesRequest() bool {
	return l.form == indirectRecursion || l.form == recursion && slices.ContainsFunc(l.fn.SSA.Params, func(param *ssa.Parameter) bool {
		return l.isVariable(param) && !typesutil.IsScalar(param.Type()) && !typesutil.IsContext(param.Type()) && !typesutil.IsError(param.Type())
	})
}
