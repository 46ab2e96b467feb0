package ssautil

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Graph answers control-flow queries about the functions of one package, and memoizes them.
// Where a query takes two instructions or blocks, both are in one function.
type Graph struct {
	indexes       map[ssa.Instruction]int
	reachable     map[*ssa.BasicBlock][]bool
	ranks         map[*ssa.Function][]int
	lastReturns   map[*ssa.Function]*ssa.BasicBlock
	loops         map[*ssa.Function][]*Loop
	innermostLoop map[*ssa.BasicBlock]*Loop
}

// NewGraph returns a Graph with empty memo tables.
func NewGraph() *Graph {
	return &Graph{
		indexes:       map[ssa.Instruction]int{},
		reachable:     map[*ssa.BasicBlock][]bool{},
		ranks:         map[*ssa.Function][]int{},
		lastReturns:   map[*ssa.Function]*ssa.BasicBlock{},
		loops:         map[*ssa.Function][]*Loop{},
		innermostLoop: map[*ssa.BasicBlock]*Loop{},
	}
}

// FindIndex returns the index of instr in its block.
func (g *Graph) FindIndex(instr ssa.Instruction) int {
	const linearSearchLimit = 32
	block := instr.Block()
	if len(block.Instrs) < linearSearchLimit {
		return slices.Index(block.Instrs, instr)
	}
	if _, ok := g.indexes[instr]; !ok {
		for i, other := range block.Instrs {
			g.indexes[other] = i
		}
	}
	return g.indexes[instr]
}

// Dominates reports whether every path to b passes a first.
func (g *Graph) Dominates(a, b ssa.Instruction) bool {
	if a.Block() == b.Block() {
		return g.FindIndex(a) < g.FindIndex(b)
	}
	return a.Block().Dominates(b.Block())
}

// Precedes reports whether some path leads from a to b.
func (g *Graph) Precedes(a, b ssa.Instruction) bool {
	return g.Dominates(a, b) || g.Reaches(a.Block(), b.Block())
}

// Reaches reports whether a path of at least one edge leads from one block to the other.
func (g *Graph) Reaches(from, to *ssa.BasicBlock) bool {
	isReached, ok := g.reachable[from]
	if !ok {
		isReached = make([]bool, len(from.Parent().Blocks))
		for pending := slices.Clone(from.Succs); len(pending) > 0; {
			block := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if !isReached[block.Index] {
				isReached[block.Index] = true
				pending = append(pending, block.Succs...)
			}
		}
		g.reachable[from] = isReached
	}
	return isReached[to.Index]
}

// CanSkip reports whether one successor of branch leads to block and another does not.
func (g *Graph) CanSkip(branch, block *ssa.BasicBlock) bool {
	avoidsBlock := func(successor *ssa.BasicBlock) bool { return successor != block && !g.Reaches(successor, block) }
	return branch != block && g.Reaches(branch, block) && slices.ContainsFunc(branch.Succs, avoidsBlock)
}

// Compare orders two instructions in reverse postorder, in which a block follows its forward predecessors.
func (g *Graph) Compare(a, b ssa.Instruction) int {
	if a.Block() == b.Block() {
		return g.FindIndex(a) - g.FindIndex(b)
	}
	ranks := g.rankBlocks(a.Parent())
	return ranks[a.Block().Index] - ranks[b.Block().Index]
}

func (g *Graph) rankBlocks(fn *ssa.Function) []int {
	if ranks, ok := g.ranks[fn]; ok {
		return ranks
	}
	const inProgress = -1
	ranks := make([]int, len(fn.Blocks))
	nextRank := len(ranks)
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		if ranks[block.Index] != 0 {
			return
		}
		ranks[block.Index] = inProgress
		for _, successor := range slices.Backward(block.Succs) {
			visit(successor)
		}
		ranks[block.Index] = nextRank
		nextRank--
	}
	visit(fn.Blocks[0])
	g.ranks[fn] = ranks
	return ranks
}

// IsOnMainPath reports whether instr dominates the last return in its function's source, which by convention is the successful one.
func (g *Graph) IsOnMainPath(instr ssa.Instruction) bool {
	fn := instr.Parent()
	block, ok := g.lastReturns[fn]
	if !ok {
		block = fn.Blocks[0]
		var last *ssa.Return
		for _, ret := range ListReturns(fn) {
			// The implicit return at the closing brace has no position.
			isImplicit := !ret.Pos().IsValid()
			if last == nil || isImplicit || last.Pos().IsValid() && ret.Pos() > last.Pos() {
				last, block = ret, ret.Block()
			}
		}
		g.lastReturns[fn] = block
	}
	return instr.Block().Dominates(block)
}
