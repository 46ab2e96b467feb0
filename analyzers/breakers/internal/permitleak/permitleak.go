// Package permitleak finds the returns that a function reaches while it holds a permit of a semaphore.
//
// It searches the control-flow graph from each successful acquire, and ends a path where the permit is released
// or may pass to other code. A return that it reaches is a leak if the function does not mean to keep the permit
// there: the return is a failure, or another successful return comes after a release.
package permitleak

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// Leak is a return that loses the permit which Acquire took.
type Leak struct {
	Acquire ssa.Instruction
	Return  *ssa.Return
}

// FindLeaks lists the leaks in a package.
func FindLeaks(code *model.Code) (leaks []Leak) {
	for _, fn := range code.Source.Functions {
		if ssautil.IsRangeBody(fn.SSA) {
			continue
		}
		for instr := range ssautil.Instructions(fn.SSA) {
			if p := findPermit(code, instr, 0); p != nil && !p.isLocalTo(fn.SSA) {
				s := &search{permit: p, acquire: instr, isVisited: map[*ssa.BasicBlock]bool{}}
				leaks = append(leaks, s.findLeaks()...)
			}
		}
	}
	return leaks
}

// search follows the permit of one acquire.
type search struct {
	*permit
	acquire ssa.Instruction
	// successBlock is the first block in which the permit is held.
	successBlock *ssa.BasicBlock
	isVisited    map[*ssa.BasicBlock]bool
	// returns are reached with the permit. The blocks in releases release it or hand it to another goroutine.
	returns  []*ssa.Return
	releases []*ssa.BasicBlock
}

func (s *search) findLeaks() (leaks []Leak) {
	graph := s.Source.Graph
	for instr := range ssautil.Instructions(s.acquire.Parent()) {
		if ssautil.Is[*ssa.Defer](instr) && graph.Precedes(instr, s.acquire) && s.mayRelease(instr) {
			return nil
		}
	}
	s.visitSuccess()
	releasesOnSuccess := slices.ContainsFunc(ssautil.ListReturns(s.acquire.Parent()), func(ret *ssa.Return) bool {
		precedesReturn := func(block *ssa.BasicBlock) bool { return block == ret.Block() || graph.Reaches(block, ret.Block()) }
		return !s.isFailure(ret) && slices.ContainsFunc(s.releases, precedesReturn)
	})
	for _, ret := range s.returns {
		isKeptForCaller := isLastReturn(ret) && s.isReleasedElsewhere(ret.Parent())
		mustRelease := releasesOnSuccess && !isKeptForCaller
		if s.isFailure(ret) {
			mustRelease = len(s.releases) > 0 || s.isSinglePermit && s.isReleasedElsewhere(ret.Parent())
		}
		if mustRelease {
			leaks = append(leaks, Leak{s.acquire, ret})
		}
	}
	return leaks
}

// isLastReturn reports whether ret is the last return in the source of its function.
func isLastReturn(ret *ssa.Return) bool {
	return !ret.Pos().IsValid() || !slices.ContainsFunc(ssautil.ListReturns(ret.Parent()), func(other *ssa.Return) bool {
		return !other.Pos().IsValid() || other.Pos() > ret.Pos()
	})
}

// visitSuccess starts the search where the acquire is known to have succeeded.
func (s *search) visitSuccess() {
	var outcome ssa.Value
	switch acquire := s.acquire.(type) {
	case *ssa.Select:
		outcome = acquire
	case *ssa.Call:
		if result := ssautil.FindLastResult(acquire); !ssautil.IsUnused(result) && !typesutil.IsFunc(result.Type()) {
			outcome = result
		}
	}
	if outcome == nil {
		s.successBlock = s.acquire.Block()
		s.visitInstructions(s.acquire.Block(), s.Source.Graph.FindIndex(s.acquire)+1)
		return
	}
	for _, block := range s.acquire.Parent().Blocks {
		for _, successor := range block.Succs {
			if s.showsSuccess(ssautil.FindEdgeCondition(block, successor), outcome) {
				s.successBlock = successor
				s.visitBlock(successor)
				return
			}
		}
	}
}

func (s *search) showsSuccess(condition ssautil.Condition, outcome ssa.Value) bool {
	if selection, ok := outcome.(*ssa.Select); ok {
		channel := condition.MatchSelectCase()
		return channel != nil && s.isSameSemaphore(channel) && selection.Block().Dominates(condition.Block)
	}
	if tested, isNil := condition.MatchNilTest(); tested != nil {
		return isNil && resolveLoad(tested) == outcome
	}
	return condition.IsTrue && resolveLoad(condition.Test) == outcome
}

func (s *search) visitBlock(block *ssa.BasicBlock) {
	if !s.isVisited[block] {
		s.isVisited[block] = true
		s.visitInstructions(block, 0)
	}
}

func (s *search) visitInstructions(block *ssa.BasicBlock, startIndex int) {
	for _, instr := range block.Instrs[startIndex:] {
		switch {
		case instr == s.acquire, s.endsProcess(instr):
			return
		case s.mayRelease(instr), isHandOff(instr) && !s.isReleasedAfter(instr):
			s.releases = append(s.releases, block)
			return
		case s.mayPublish(instr) && !s.isReleasedAfter(instr):
			return
		}
		if ret, ok := instr.(*ssa.Return); ok {
			s.returns = append(s.returns, ret)
		}
	}
	for _, successor := range block.Succs {
		condition := ssautil.FindEdgeCondition(block, successor)
		switch {
		case s.mayDependOnAcquire(condition) && s.isReleasedAfter(ssautil.GetTerminator(block)):
			s.releases = append(s.releases, block)
		case sendsInSelect(condition) && !s.isReleasedAfter(successor.Instrs[0]) && !s.mayRelease(successor.Instrs[0]):
			s.releases = append(s.releases, successor)
		default:
			s.visitBlock(successor)
		}
	}
}

func (s *search) endsProcess(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	if !ok {
		return false
	}
	symbol := s.Callees.FindCallee(call.Common())
	return symbol != nil && symbol.EndsProcess()
}

// isReleasedAfter reports whether a path from start reaches a release in the same function.
func (s *search) isReleasedAfter(start ssa.Instruction) bool {
	for instr := range ssautil.Instructions(start.Parent()) {
		if s.Source.Graph.Precedes(start, instr) && s.mayRelease(instr) {
			return true
		}
	}
	return false
}

func isHandOff(instr ssa.Instruction) bool {
	return ssautil.Is[*ssa.Go](instr) || ssautil.Is[*ssa.Send](instr)
}

// sendsInSelect reports whether condition enters a case of a select that sends.
func sendsInSelect(condition ssautil.Condition) bool {
	channel := condition.MatchSelectCase()
	if channel == nil {
		return false
	}
	selection := condition.Test.(*ssa.BinOp).X.(*ssa.Extract).Tuple.(*ssa.Select)
	return slices.ContainsFunc(selection.States, func(state *ssa.SelectState) bool { return state.Chan == channel && state.Dir == types.SendOnly })
}

// mayPublish reports whether instr may give the code that releases the permit something to work on.
func (s *search) mayPublish(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.MapUpdate:
		return !ssautil.Is[*ssa.MakeMap](instr.Map)
	case *ssa.Store:
		path := s.Values.ComputeAccessPath(instr.Addr)
		return !typesutil.IsBasic(instr.Val.Type(), types.IsNumeric) && (path.IsIndirect || !ssautil.Is[*ssa.Alloc](path.Root))
	case *ssa.Call:
		symbol := s.Callees.FindCallee(instr.Common())
		if symbol != nil && symbol.Body.IsLocal() {
			return s.anyInCallTree(symbol.Body.SSA, func(inner ssa.Instruction) bool {
				return isHandOff(inner) || ssautil.Is[*ssa.Select](inner) || !ssautil.Is[*ssa.Call](inner) && s.mayPublish(inner)
			})
		}
		isUnanalyzed, arguments := ssautil.GetBuiltinName(instr.Common()) == "", ssautil.ListArguments(instr.Common())
		if symbol != nil {
			isUnanalyzed = !symbol.IsOutbound() && (symbol.Body != nil || symbol.Spec == nil && symbol.Effects.Has(catalog.Unknown))
			arguments = arguments[max(0, len(arguments)-symbol.Func.Signature().Params().Len()):]
		}
		return isUnanalyzed && slices.ContainsFunc(arguments, func(argument ssa.Value) bool {
			return !typesutil.HasUnderlying[*types.Basic](argument.Type()) && !typesutil.IsContext(argument.Type())
		})
	}
	return false
}

// mayDependOnAcquire reports whether condition tests a flag, or repeats a condition of the acquire, so that only one of its edges is feasible.
func (s *search) mayDependOnAcquire(condition ssautil.Condition) bool {
	if condition.Test == nil {
		return false
	}
	tested, _ := condition.MatchUnsetTest()
	isVariable := ssautil.Is[*ssa.Phi](tested) || ssautil.Is[*ssa.UnOp](tested) && ssautil.Is[*ssa.Alloc](tested.(*ssa.UnOp).X)
	if isFlag := isVariable && typesutil.IsBasic(tested.Type(), types.IsBoolean); isFlag {
		return true
	}
	// Past the branch with the acquire, any test but that of an error may repeat the guard of that branch or the test of its outcome.
	startsAtJoin := s.successBlock != s.acquire.Block() && len(s.successBlock.Preds) > 1
	isPastBranch := startsAtJoin || !s.successBlock.Dominates(condition.Block)
	return isPastBranch && !typesutil.IsError(tested.Type()) && condition.MatchSelectCase() == nil && !s.isLoopCondition(condition)
}

func (s *search) isLoopCondition(condition ssautil.Condition) bool {
	loop := s.Source.Graph.FindInnermostLoop(condition.Block)
	return loop != nil && loop.Header == condition.Block
}

// isFailure reports whether ret returns an error or false, or follows an error after the acquire.
func (s *search) isFailure(ret *ssa.Return) bool {
	if last := len(ret.Results) - 1; last >= 0 {
		switch result := resolveLoad(ret.Results[last]).(type) {
		case *ssa.Const:
			if typesutil.IsError(result.Type()) || len(ret.Results) == 1 && typesutil.IsBasic(result.Type(), types.IsBoolean) {
				return !result.IsNil() && ssautil.IsZeroConstant(result)
			}
		case *ssa.UnOp:
			if isSentinel := ssautil.Is[*ssa.Global](result.X) && typesutil.IsError(result.Type()); isSentinel {
				return true
			}
		case *ssa.MakeInterface:
			if typesutil.IsError(result.Type()) {
				return true
			}
		case *ssa.Call:
			if symbol := s.Callees.FindCallee(result.Common()); symbol != nil && symbol.Spec.Is(catalog.WrapsError) {
				return true
			}
		}
	}
	return slices.ContainsFunc(ssautil.ListConditions(ret.Block()), func(condition ssautil.Condition) bool {
		tested, isNil := condition.MatchNilTest()
		return tested != nil && !isNil && typesutil.IsError(tested.Type()) && s.Source.Graph.Precedes(s.acquire, ssautil.GetTerminator(condition.Block))
	})
}

// resolveLoad returns what the same block last stored in the variable that value loads, or else value.
func resolveLoad(value ssa.Value) ssa.Value {
	load, ok := value.(*ssa.UnOp)
	if !ok {
		return value
	}
	instructions := load.Block().Instrs
	for _, instr := range slices.Backward(instructions[:slices.Index(instructions, ssa.Instruction(load))]) {
		if store, ok := instr.(*ssa.Store); ok && store.Addr == load.X {
			return store.Val
		}
	}
	return value
}
