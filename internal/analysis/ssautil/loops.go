package ssautil

import (
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Loop is a natural loop, or a function that runs again as the next iteration.
type Loop struct {
	Header *ssa.BasicBlock
	// Blocks are in ascending order of index.
	Blocks []*ssa.BasicBlock
	// Continuations are the recursive calls, or the returns of a range body, that start the next iteration.
	// They are nil for a natural loop.
	Continuations []ssa.Instruction
}

func compareBlocks(a, b *ssa.BasicBlock) int { return a.Index - b.Index }

// ListLoops lists the loops of fn, inner loops before outer ones.
func (g *Graph) ListLoops(fn *ssa.Function) []*Loop {
	if loops, ok := g.loops[fn]; ok {
		return loops
	}
	var loops []*Loop
	for _, header := range fn.Blocks {
		if loop := findNaturalLoop(header); loop != nil {
			loops = append(loops, loop)
		}
	}
	slices.SortStableFunc(loops, func(a, b *Loop) int { return len(a.Blocks) - len(b.Blocks) })
	for _, loop := range slices.Backward(loops) {
		for _, block := range loop.Blocks {
			g.innermostLoop[block] = loop
		}
	}
	g.loops[fn] = loops
	return loops
}

func findNaturalLoop(header *ssa.BasicBlock) *Loop {
	var pending []*ssa.BasicBlock
	for _, latch := range header.Preds {
		if header.Dominates(latch) {
			pending = append(pending, latch)
		}
	}
	if len(pending) == 0 {
		return nil
	}
	return &Loop{Header: header, Blocks: listLoopBlocks(header, pending)}
}

// NewFunctionLoop returns the loop whose iterations are the runs of one function, and which continuations repeat.
func NewFunctionLoop(continuations []ssa.Instruction) *Loop {
	var latches []*ssa.BasicBlock
	for _, continuation := range continuations {
		latches = append(latches, continuation.Block())
	}
	header := continuations[0].Parent().Blocks[0]
	return &Loop{Header: header, Blocks: listLoopBlocks(header, latches), Continuations: continuations}
}

// listLoopBlocks lists the blocks on the paths from header to those in pending, which it overwrites.
func listLoopBlocks(header *ssa.BasicBlock, pending []*ssa.BasicBlock) []*ssa.BasicBlock {
	isInside := map[*ssa.BasicBlock]bool{header: true}
	for len(pending) > 0 {
		block := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !isInside[block] {
			isInside[block] = true
			pending = append(pending, block.Preds...)
		}
	}
	return slices.SortedFunc(maps.Keys(isInside), compareBlocks)
}

// FindInnermostLoop returns the innermost loop that contains block, or nil.
func (g *Graph) FindInnermostLoop(block *ssa.BasicBlock) *Loop {
	g.ListLoops(block.Parent())
	return g.innermostLoop[block]
}

// Contains reports whether block, of any function, is in the loop.
func (l *Loop) Contains(block *ssa.BasicBlock) bool {
	// A long function asks this of every pair of a loop and a call.
	if block.Index < l.Blocks[0].Index || block.Index > l.Blocks[len(l.Blocks)-1].Index {
		return false
	}
	index, found := slices.BinarySearchFunc(l.Blocks, block, compareBlocks)
	return found && l.Blocks[index] == block
}

// RunsInEveryIteration reports whether instr dominates every back edge of the loop.
func (l *Loop) RunsInEveryIteration(instr ssa.Instruction) bool {
	if l.Continuations != nil {
		return !slices.ContainsFunc(l.Continuations, func(continuation ssa.Instruction) bool { return !instr.Block().Dominates(continuation.Block()) })
	}
	return !slices.ContainsFunc(l.Header.Preds, func(latch *ssa.BasicBlock) bool {
		return l.Contains(latch) && !instr.Block().Dominates(latch)
	})
}

// ListExits lists the conditions under which control leaves the loop.
func (l *Loop) ListExits() []Condition {
	var exits []Condition
	for _, block := range l.Blocks {
		isLatch := slices.ContainsFunc(l.Continuations, func(continuation ssa.Instruction) bool { return continuation.Block() == block })
		// A range body starts by checking that its iterator has not resumed a finished loop.
		isProtocolCheck := l.Continuations != nil && block == l.Header && IsRangeBody(block.Parent())
		if isLatch || isProtocolCheck {
			continue
		}
		for _, successor := range block.Succs {
			if condition := FindEdgeCondition(block, successor); condition.Test != nil && !l.Contains(successor) {
				exits = append(exits, condition)
			}
		}
	}
	return exits
}

// ListReceivedChannels lists the channels that the loop receives from.
func (l *Loop) ListReceivedChannels() []ssa.Value {
	var channels []ssa.Value
	for _, block := range l.Blocks {
		for _, instr := range block.Instrs {
			switch instr := instr.(type) {
			case *ssa.UnOp:
				if instr.Op == token.ARROW {
					channels = append(channels, instr.X)
				}
			case *ssa.Select:
				for _, state := range instr.States {
					if state.Dir == types.RecvOnly {
						channels = append(channels, state.Chan)
					}
				}
			}
		}
	}
	return channels
}
