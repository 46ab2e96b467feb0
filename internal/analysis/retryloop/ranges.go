package retryloop

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// iteratesOverItems reports whether loop ranges over a collection or channel of something other than delays or ticks.
func (c *Classifier) iteratesOverItems(loop *Loop) bool {
	if loop.form != naturalLoop {
		return c.visitsItems(loop)
	}
	isRange := loop.isSliceRange() || c.isIteratorRange(loop)
	return isRange && loop.findSchedule() == nil && c.findTicker(loop) == nil
}

// isSliceRange reports whether l is a range statement over a slice or an array.
func (l *Loop) isSliceRange() bool {
	branch, ok := ssautil.GetTerminator(l.Header).(*ssa.If)
	if !ok {
		return false
	}
	// The bound test of a range statement is not in the source, so it has no position.
	comparison, ok := branch.Cond.(*ssa.BinOp)
	if !ok || comparison.Op != token.LSS || comparison.Pos().IsValid() {
		return false
	}
	index, ok := l.findInductionVar(comparison.X)
	if !ok {
		return false
	}
	// The index is incremented before the first element is read. A range over an integer starts at zero instead.
	start, _ := ssautil.GetConstantNumber(index.start)
	return start == -1
}

// isIteratorRange reports whether loop is a range statement over a map, a string or a channel.
func (c *Classifier) isIteratorRange(loop *Loop) bool {
	for _, instr := range loop.Header.Instrs {
		switch instr := instr.(type) {
		case *ssa.Phi:
			continue
		case *ssa.Next:
			return true
		case *ssa.UnOp:
			if instr.Op != token.ARROW || !instr.CommaOk {
				return false
			}
			// The implicit receive has the position of the statement's keyword.
			nodes := c.source.ListEnclosingNodes(instr.Pos())
			return len(nodes) > 0 && ssautil.Is[*ast.RangeStmt](nodes[0])
		}
		return false
	}
	return false
}

// findSchedule returns the slice of delays that l ranges over, or nil.
func (l *Loop) findSchedule() ssa.Value {
	if !l.isSliceRange() {
		return nil
	}
	body := l.Header.Succs[0]
	for _, instr := range body.Instrs {
		if element, ok := instr.(*ssa.IndexAddr); ok && typesutil.IsDuration(typesutil.Deref(element.Type())) {
			return element.X
		}
	}
	return nil
}
