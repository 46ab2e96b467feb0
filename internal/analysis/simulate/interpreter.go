package simulate

import (
	"fmt"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// interpreter follows the paths of one function for one query, depth first.
type interpreter struct {
	*Simulator
	query
	// attempt is the call that has the assumed outcome. It is nil if the whole function is interpreted.
	attempt ssa.CallInstruction
	// loop, if set, ends every path that leaves it.
	loop *ssautil.Loop
	// avoided lists further instructions at which a path ends.
	avoided []ssa.Instruction

	stepCount int
	// edgeStates lists the distinct states that have crossed each edge into a block with several predecessors.
	edgeStates map[edge][]pathState

	LoopResult
	exitsTaken []*ssa.BasicBlock
	returns    []returnedValue
}

// returnedValue is the queried result of one path that returns.
type returnedValue struct {
	abstractValue
	// isFailure says that the path returns an error.
	isFailure bool
}

type edge struct{ from, to *ssa.BasicBlock }

// pathState is what is known along one path.
type pathState struct {
	// values holds the parameters, the φ-nodes, and the last value stored at each address.
	values map[ssa.Value]abstractValue
	// dependsOnInput says that the input decided a branch on the path.
	dependsOnInput bool
	// hasPassedHeader says that the path has started another iteration of the loop.
	hasPassedHeader bool
}

func newPathState() pathState { return pathState{values: map[ssa.Value]abstractValue{}} }

func (s pathState) clone() pathState {
	s.values = maps.Clone(s.values)
	return s
}

func (s pathState) isEqual(other pathState) bool {
	return s.dependsOnInput == other.dependsOnInput && s.hasPassedHeader == other.hasPassedHeader && maps.Equal(s.values, other.values)
}

// widen forgets the values that do not depend on the input and on which s differs from one of earlier.
func (s pathState) widen(earlier []pathState) {
	for key, value := range s.values {
		isForgotten := !value.dependsOnInput && slices.ContainsFunc(earlier, func(other pathState) bool { return other.values[key] != value })
		// An absent struct would have its zero value.
		if isForgotten && ssautil.Is[*ssa.Alloc](key) && isOutcomeStruct(key.Type()) {
			s.values[key] = independent
		} else if isForgotten {
			delete(s.values, key)
		}
	}
}

func (s *Simulator) newInterpreter(q query) *interpreter {
	return &interpreter{Simulator: s, query: q, edgeStates: map[edge][]pathState{}}
}

// run interprets every path from the instruction at startIndex of block.
func (in *interpreter) run(block *ssa.BasicBlock, startIndex int, state pathState) {
	in.interpretBlock(block, startIndex, state)
	if in.IsTruncated {
		in.IsIndeterminate = true
		in.returns = append(in.returns, returnedValue{abstractValue: indeterminate})
		in.source.NoteLimit(in.fn, fmt.Sprintf("simulating its handling of responses takes more than %d steps", maxSteps))
	}
}

// takeStep counts one step, and reports whether it is within maxSteps.
func (in *interpreter) takeStep() bool {
	in.stepCount++
	in.IsTruncated = in.stepCount > maxSteps
	return !in.IsTruncated
}

func (in *interpreter) interpretBlock(block *ssa.BasicBlock, startIndex int, state pathState) {
	for _, instr := range block.Instrs[startIndex:] {
		if !in.takeStep() {
			return
		}
		if slices.Contains(in.avoided, instr) {
			return
		}
		if in.loop != nil && slices.Contains(in.loop.Continuations, instr) {
			in.interpretContinuation(instr, state)
			return
		}
		switch instr := instr.(type) {
		case ssa.CallInstruction:
			if instr == in.attempt {
				in.RepeatsCall = true
				return
			}
			in.interpretErrorTest(instr.Common(), state)
		case *ssa.Alloc:
			delete(state.values, instr)
		case *ssa.Store:
			in.interpretStore(instr, state)
		case *ssa.Return:
			in.interpretReturn(instr, state)
		case *ssa.Jump:
			in.followEdge(block, block.Succs[0], state)
		case *ssa.If:
			in.interpretBranch(instr, state)
		}
	}
}

// interpretContinuation starts the next iteration of a loop that a recursive call, or the return of a range body, continues.
func (in *interpreter) interpretContinuation(continuation ssa.Instruction, state pathState) {
	if state.hasPassedHeader {
		in.SkipsCall = true
		return
	}
	state.hasPassedHeader = true
	if call, ok := continuation.(*ssa.Call); ok {
		if passed, isResolved := in.ResolveArguments(call, in.fn); isResolved {
			args := in.evaluateArguments(passed, state)
			clear(state.values)
			for i, param := range in.fn.SSA.Params {
				state.values[param] = forgetCounter(args[i], param.Type())
			}
		}
	}
	in.interpretBlock(in.loop.Header, 0, state)
}

func (in *interpreter) interpretReturn(ret *ssa.Return, state pathState) {
	if in.resultIndex < 0 || in.resultIndex >= len(ret.Results) || in.loop != nil {
		return
	}
	result := in.evaluate(ret.Results[in.resultIndex], state)
	result.dependsOnInput = result.dependsOnInput || state.dependsOnInput
	isFailure := result.holdsError()
	if last := ret.Results[len(ret.Results)-1]; in.isSuccess() && in.resultIndex < len(ret.Results)-1 && typesutil.IsError(last.Type()) {
		isFailure = in.evaluate(last, state).kind.IsError()
	}
	in.returns = append(in.returns, returnedValue{result, isFailure})
}

func (in *interpreter) interpretBranch(branch *ssa.If, state pathState) {
	condition := in.evaluate(branch.Cond, state)
	state.dependsOnInput = state.dependsOnInput || condition.dependsOnInput
	in.IsIndeterminate = in.IsIndeterminate || condition.kind == summary.Indeterminate

	block := branch.Block()
	onTrue, onFalse := block.Succs[0], block.Succs[1]
	switch {
	case condition.kind != summary.IntegerValue:
		in.followEdge(block, onTrue, state.clone())
		in.followEdge(block, onFalse, state)
	case condition.number != 0:
		in.followEdge(block, onTrue, state)
	default:
		in.followEdge(block, onFalse, state)
	}
}

func (in *interpreter) followEdge(from, to *ssa.BasicBlock, state pathState) {
	if leavesLoop := in.loop != nil && !in.loop.Contains(to); leavesLoop {
		in.exitsTaken = append(in.exitsTaken, from)
		return
	}
	if in.loop != nil && to == in.loop.Header {
		in.SkipsCall = in.SkipsCall || state.hasPassedHeader
		state.hasPassedHeader = true
	}
	phiCount := in.assignPhis(from, to, state)
	if isJoin := len(to.Preds) > 1; isJoin {
		earlier := in.edgeStates[edge{from, to}]
		if len(earlier) >= maxEdgeStates {
			state.widen(earlier)
		}
		// A state that has crossed the edge before would only repeat the same paths.
		if slices.ContainsFunc(earlier, state.isEqual) {
			return
		}
		in.edgeStates[edge{from, to}] = append(earlier, state.clone())
	}
	in.interpretBlock(to, phiCount, state)
}

// assignPhis assigns the φ-nodes of the block to, in parallel, and returns their number.
func (in *interpreter) assignPhis(from, to *ssa.BasicBlock, state pathState) int {
	predecessorIndex := slices.Index(to.Preds, from)
	var incoming []abstractValue
	for _, instr := range to.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		value := in.evaluate(phi.Edges[predecessorIndex], state)
		// A constant that the input selected is a class of outcomes, unless the loop carries it.
		if isSelected := state.dependsOnInput && value.kind == summary.IntegerValue && isEnumeration(phi); !isSelected {
			value = forgetCounter(value, phi.Type())
		}
		incoming = append(incoming, value)
	}
	for i, value := range incoming {
		// An absent φ-node is independent too, and leaving it out makes more states equal.
		if phi := to.Instrs[i].(*ssa.Phi); value == independent {
			delete(state.values, phi)
		} else {
			state.values[phi] = value
		}
	}
	return len(incoming)
}

// isEnumeration reports whether every incoming value of phi is a constant.
func isEnumeration(phi *ssa.Phi) bool {
	return !slices.ContainsFunc(phi.Edges, func(incoming ssa.Value) bool { return !ssautil.Is[*ssa.Const](incoming) })
}

// joinResults returns the value on which the returns that depend on the input agree.
// If none depends on it, the function succeeds, like every call but the attempt.
func (in *interpreter) joinResults() abstractValue {
	tainted := slices.DeleteFunc(slices.Clone(in.returns), func(r returnedValue) bool { return !r.dependsOnInput })
	// After a successful response, only its content decides between success and failure, and the input says which.
	isExcluded := func(r returnedValue) bool { return r.isFailure != in.IsRejected }
	if selected := slices.DeleteFunc(slices.Clone(tainted), isExcluded); in.isSuccess() && !in.IsIndeterminate && len(selected) > 0 {
		tainted = selected
	}
	if len(tainted) > 0 {
		return in.joinReturns(tainted)
	}
	if len(in.returns) > 0 {
		// The function only constructs an error, as from a response that its caller has rejected.
		if joined := in.joinReturns(in.returns); joined.kind.IsError() {
			return joined
		}
	}
	if in.IsIndeterminate {
		return indeterminate
	}
	return nilValue
}

func (in *interpreter) joinReturns(returns []returnedValue) abstractValue {
	joined := returns[0].abstractValue
	for _, r := range returns[1:] {
		joined = in.join(joined, r.abstractValue)
	}
	return joined
}
