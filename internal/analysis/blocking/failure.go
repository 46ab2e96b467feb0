package blocking

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// failureTracer is a forward taint analysis of one function. A value is tainted if it shows whether one call failed.
type failureTracer struct {
	*Analyzer
	isHandler   bool
	isTainted   map[ssa.Value]bool
	propagation summary.Propagation
}

func (a *Analyzer) traceFailure(call *ssa.Call) summary.Propagation {
	t := &failureTracer{Analyzer: a, isHandler: a.source.GetFunc(call.Parent()).Ref.IsHandler, isTainted: map[ssa.Value]bool{}}
	t.taint(ssautil.FindLastResult(call))
	return t.propagation
}

func (t *failureTracer) taint(value ssa.Value) {
	if value == nil || t.isTainted[value] {
		return
	}
	t.isTainted[value] = true
	for _, user := range ssautil.ListReferrers(value) {
		// Only a handler has anything left to find.
		if t.isHandler || t.propagation == 0 {
			t.visitUse(user, value)
		}
	}
}

func (t *failureTracer) visitUse(user ssa.Instruction, value ssa.Value) {
	switch user := user.(type) {
	case *ssa.Return:
		if !t.isHandler || typesutil.IsError(value.Type()) {
			t.propagation |= summary.ReturnsFailure
		}
	case *ssa.If:
		t.visitBranch(user.Block())
	case *ssa.Store:
		if user.Val == value {
			t.taintVariable(user)
		}
	case *ssa.FieldAddr:
		// A library may return its error in a field, as GORM does.
		if typesutil.IsError(typesutil.Deref(user.Type())) {
			t.taint(user)
		}
	case *ssa.Call:
		t.visitArgument(user, value)
	case *ssa.Phi, *ssa.BinOp, *ssa.UnOp, *ssa.Slice, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType, *ssa.Convert:
		t.taint(user.(ssa.Value))
	}
}

// taintVariable taints the loads that can read what store writes to a local variable, or the array that it writes to.
func (t *failureTracer) taintVariable(store *ssa.Store) {
	if element, ok := store.Addr.(*ssa.IndexAddr); ok {
		t.taint(element.X)
		return
	}
	if !ssautil.Is[*ssa.Alloc](store.Addr) {
		return
	}
	graph, users := t.source.Graph, ssautil.ListReferrers(store.Addr)
	for _, user := range users {
		load, isLoad := user.(*ssa.UnOp)
		overwrites := func(other ssa.Instruction) bool {
			return ssautil.Is[*ssa.Store](other) && other != store && graph.Precedes(store, other) && graph.Dominates(other, load)
		}
		if isLoad && graph.Precedes(store, load) && !slices.ContainsFunc(users, overwrites) {
			t.taint(load)
		}
	}
}

func (t *failureTracer) visitArgument(call *ssa.Call, argument ssa.Value) {
	if t.writesResponse(call) {
		isOutcome := typesutil.IsError(argument.Type()) || typesutil.IsBasic(argument.Type(), types.IsBoolean)
		if typesutil.IsBasic(argument.Type(), types.IsInteger) || isOutcome && t.maySetErrorStatus(call) {
			t.propagation |= summary.FailsResponse
		}
		return
	}
	// A wrapped error, a test of one and a count of them all show the failure. The error of an operation that receives it does not.
	symbol := t.callees.FindCallee(call.Common())
	isComputation := ssautil.GetBuiltinName(call.Common()) != "" || symbol != nil && (symbol.Effects.Has(catalog.Pure) || symbol.Body != nil)
	isOutcome := typesutil.IsError(argument.Type()) || typesutil.HasUnderlying[*types.Slice](argument.Type()) || typesutil.HasUnderlying[*types.Map](argument.Type())
	if isComputation && isOutcome {
		t.taint(call)
	}
}

// visitBranch visits the code that runs because of the tainted condition at the end of block.
func (t *failureTracer) visitBranch(block *ssa.BasicBlock) {
	for i, successor := range block.Succs {
		tested, isNil := ssautil.FindEdgeCondition(block, successor).MatchNilTest()
		testsError := tested != nil && typesutil.IsError(tested.Type())
		switch {
		case tested != nil && !testsError, isNil:
		case len(successor.Preds) > 1 && !canExitAvoiding(block.Succs[1-i], successor):
			t.taintPhis(block, successor, successor)
		default:
			// Any other test does not say which side is the failure, so the rest of the function is left out.
			t.visitDependentBlock(successor, successor, testsError)
		}
	}
}

// canExitAvoiding reports whether a path leads from start to an exit of the function without passing avoided.
func canExitAvoiding(start, avoided *ssa.BasicBlock) bool {
	isVisited := map[*ssa.BasicBlock]bool{avoided: true}
	var visit func(*ssa.BasicBlock) bool
	visit = func(block *ssa.BasicBlock) bool {
		if isVisited[block] {
			return false
		}
		isVisited[block] = true
		return len(block.Succs) == 0 || slices.ContainsFunc(block.Succs, visit)
	}
	return visit(start)
}

// visitDependentBlock visits block, in the branch that starts at start. If isFailure, it also visits the blocks that block dominates.
func (t *failureTracer) visitDependentBlock(block, start *ssa.BasicBlock, isFailure bool) {
	for _, instr := range block.Instrs {
		switch instr := instr.(type) {
		case *ssa.Call:
			if t.isHandler && t.writesResponse(instr) && t.maySetErrorStatus(instr) {
				t.propagation |= summary.FailsResponse
			}
		case *ssa.Store:
			if ssautil.Is[*ssa.Alloc](instr.Addr) && t.mayShowFailure(instr.Val, start) {
				t.taintVariable(instr)
			}
		case *ssa.MapUpdate:
			if ssautil.Is[*ssa.MakeMap](instr.Map) && isFailure {
				t.taint(instr.Map)
			}
		case *ssa.Return:
			if last := len(instr.Results) - 1; last >= 0 && t.mayShowFailure(instr.Results[last], start) && isDistinctResult(instr, last) {
				t.visitUse(instr, instr.Results[last])
			}
		}
	}
	for _, successor := range block.Succs {
		if !start.Dominates(successor) {
			t.taintPhis(block, successor, start)
		}
	}
	if isFailure {
		for _, dominated := range block.Dominees() {
			t.visitDependentBlock(dominated, start, true)
		}
	}
}

// taintPhis taints the variables that get a value of their own on the edge between two blocks.
func (t *failureTracer) taintPhis(from, to, start *ssa.BasicBlock) {
	index := slices.Index(to.Preds, from)
	for _, instr := range to.Instrs {
		if phi, ok := instr.(*ssa.Phi); ok && t.mayShowFailure(phi.Edges[index], start) {
			t.taint(phi)
		}
	}
}

// mayShowFailure reports whether value, which the branch at start selects, is anything but a success or the result of another operation.
func (t *failureTracer) mayShowFailure(value ssa.Value, start *ssa.BasicBlock) bool {
	switch value := ssautil.StripConversions(value).(type) {
	case *ssa.Const:
		number, _ := ssautil.GetConstantNumber(value)
		return !value.IsNil() && !catalog.IsSuccessStatus(number)
	case *ssa.UnOp:
		// This is a sentinel error.
		return value.Op == token.MUL && ssautil.Is[*ssa.Global](value.X)
	case *ssa.Call:
		isConstructor := !typesutil.IsError(value.Type()) || t.isErrorConstructor(value)
		return start.Dominates(value.Block()) && isConstructor && !t.writesResponse(value)
	case *ssa.Alloc, *ssa.BinOp:
		return start.Dominates(value.(ssa.Instruction).Block())
	}
	return false
}

func (t *failureTracer) isErrorConstructor(call *ssa.Call) bool {
	symbol := t.callees.FindCallee(call.Common())
	return symbol != nil && (symbol.Spec.Is(catalog.WrapsError) || catalog.ErrorResponse.MatchString(symbol.Func.Name()))
}

// isDistinctResult reports whether another return of the function has a different result at index.
func isDistinctResult(ret *ssa.Return, index int) bool {
	literal, isConstant := ret.Results[index].(*ssa.Const)
	return !isConstant || slices.ContainsFunc(ssautil.ListReturns(ret.Parent()), func(other *ssa.Return) bool {
		otherLiteral, ok := other.Results[index].(*ssa.Const)
		return !ok || otherLiteral.String() != literal.String()
	})
}

// writesResponse reports whether call receives the response writer, or a framework's context.
func (a *Analyzer) writesResponse(call *ssa.Call) bool {
	if symbol := a.callees.FindCallee(call.Common()); symbol != nil && symbol.Func.Name() == catalog.WriteHeaderMethod {
		return true
	}
	return slices.ContainsFunc(ssautil.ListArguments(call.Common()), func(argument ssa.Value) bool {
		spec, _ := typesutil.LookupTypeSpec(argument.Type())
		return spec.Is(catalog.HandlerParam)
	})
}

// maySetErrorStatus reports whether call, which writes the response, gets or chooses an error status.
func (a *Analyzer) maySetErrorStatus(call *ssa.Call) bool {
	for _, argument := range call.Call.Args {
		if number, _ := ssautil.GetConstantNumber(argument); catalog.IsErrorStatus(number) || catalog.IsSuccessStatus(number) {
			return catalog.IsErrorStatus(number)
		}
	}
	symbol := a.callees.FindCallee(call.Common())
	if symbol != nil && symbol.Body.IsLocal() {
		return a.mentionsErrorStatus(symbol.Body.SSA)
	}
	return symbol != nil && !symbol.IsMethod() && catalog.ErrorResponse.MatchString(symbol.Func.Name())
}

// mentionsErrorStatus reports whether fn, or a local function that it calls, has an error status as a constant.
func (a *Analyzer) mentionsErrorStatus(fn *ssa.Function) bool {
	if result, isKnown := a.hasErrorStatus[fn]; isKnown {
		return result
	}
	a.hasErrorStatus[fn] = false
	for instr := range ssautil.Instructions(fn) {
		for _, operand := range instr.Operands(nil) {
			number, _ := ssautil.GetConstantNumber(*operand)
			called, isFunction := (*operand).(*ssa.Function)
			if catalog.IsErrorStatus(number) || isFunction && a.mentionsErrorStatus(called) {
				a.hasErrorStatus[fn] = true
				return true
			}
		}
	}
	return false
}
