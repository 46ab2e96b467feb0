package ssautil

import (
	"cmp"
	"go/token"

	"golang.org/x/tools/go/ssa"
)

// Condition is a branch condition with its outcome on one edge. Test is nil for an unconditional edge.
type Condition struct {
	Test   ssa.Value
	IsTrue bool
	// Block ends with the branch.
	Block *ssa.BasicBlock
}

// FindEdgeCondition returns the condition that holds on the edge between two blocks, with negations removed.
func FindEdgeCondition(from, to *ssa.BasicBlock) Condition {
	branch, ok := GetTerminator(from).(*ssa.If)
	if !ok {
		return Condition{}
	}
	condition := Condition{branch.Cond, from.Succs[0] == to, from}
	for {
		negation, ok := condition.Test.(*ssa.UnOp)
		if !ok || negation.Op != token.NOT {
			return condition
		}
		condition.Test, condition.IsTrue = negation.X, !condition.IsTrue
	}
}

// ListConditions lists the conditions that hold on entry to block, the nearest first.
func ListConditions(block *ssa.BasicBlock) []Condition {
	var conditions []Condition
	for ; block != nil; block = block.Idom() {
		if len(block.Preds) != 1 {
			continue
		}
		if condition := FindEdgeCondition(block.Preds[0], block); condition.Test != nil {
			conditions = append(conditions, condition)
		}
	}
	return conditions
}

// MatchNilTest returns the value that c compares with nil, or nil, and whether the value is nil.
func (c Condition) MatchNilTest() (value ssa.Value, isNil bool) {
	comparison, ok := c.Test.(*ssa.BinOp)
	if !ok || comparison.Op != token.EQL && comparison.Op != token.NEQ {
		return nil, false
	}
	for _, operands := range [][2]ssa.Value{{comparison.X, comparison.Y}, {comparison.Y, comparison.X}} {
		if literal, ok := operands[1].(*ssa.Const); ok && literal.IsNil() {
			return operands[0], (comparison.Op == token.EQL) == c.IsTrue
		}
	}
	return nil, false
}

// MatchUnsetTest returns the value that c compares with its zero value, and whether it is zero.
// A boolean is its own test.
func (c Condition) MatchUnsetTest() (value ssa.Value, isUnset bool) {
	comparison, ok := c.Test.(*ssa.BinOp)
	// x >= 0 and x < 0 test the sign.
	if ok && IsZeroConstant(comparison.Y) && comparison.Op != token.GEQ && comparison.Op != token.LSS {
		return comparison.X, (comparison.Op == token.EQL || comparison.Op == token.LEQ) == c.IsTrue
	}
	return c.Test, !c.IsTrue
}

// MatchTextEquality returns the string constant that c shows a value to equal, or "".
func (c Condition) MatchTextEquality() string {
	comparison, ok := c.Test.(*ssa.BinOp)
	if !ok || comparison.Op != token.EQL && comparison.Op != token.NEQ {
		return ""
	}
	if isEqual := (comparison.Op == token.EQL) == c.IsTrue; !isEqual {
		return ""
	}
	return cmp.Or(GetConstantText(comparison.Y), GetConstantText(comparison.X))
}

// MatchSelectCase returns the channel of the select case that c enters, or nil.
func (c Condition) MatchSelectCase() ssa.Value {
	comparison, ok := c.Test.(*ssa.BinOp)
	if !ok || !c.IsTrue {
		return nil
	}
	index, isResult := comparison.X.(*ssa.Extract)
	chosen, isConstant := comparison.Y.(*ssa.Const)
	if !isResult || !isConstant || index.Index != 0 {
		return nil
	}
	if selection, ok := index.Tuple.(*ssa.Select); ok {
		return selection.States[chosen.Int64()].Chan
	}
	return nil
}

// MatchFailedTry returns the call that returned false, or the one-case select that took its default, or nil.
func (c Condition) MatchFailedTry() ssa.Instruction {
	if c.IsTrue {
		return nil
	}
	switch test := c.Test.(type) {
	case *ssa.Call:
		return test
	case *ssa.BinOp:
		if index, ok := test.X.(*ssa.Extract); ok {
			if selection, ok := index.Tuple.(*ssa.Select); ok && len(selection.States) == 1 {
				return selection
			}
		}
	}
	return nil
}

// NegatedComparison maps each comparison operator to its negation, and MirroredComparison to its form with swapped operands.
var (
	NegatedComparison = map[token.Token]token.Token{
		token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR, token.EQL: token.NEQ, token.NEQ: token.EQL,
	}
	MirroredComparison = map[token.Token]token.Token{
		token.LSS: token.GTR, token.GTR: token.LSS, token.GEQ: token.LEQ, token.LEQ: token.GEQ, token.EQL: token.EQL, token.NEQ: token.NEQ,
	}
)

// IsComparison reports whether op is a comparison operator.
func IsComparison(op token.Token) bool { return NegatedComparison[op] != token.ILLEGAL }
