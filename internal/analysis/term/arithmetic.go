package term

import (
	"go/constant"
	"go/token"
	"math"
)

// Operator is a binary operator: a token.Token, or one of the built-in functions below.
type Operator token.Token

// The operators that the analysis itself uses. Any arithmetic token converts to an Operator.
const (
	Add      = Operator(token.ADD)
	Subtract = Operator(token.SUB)
	Multiply = Operator(token.MUL)
	Divide   = Operator(token.QUO)

	Min Operator = 1000 + iota
	Max
	Pow
)

// maxShift bounds a shift count. A larger one overflows every integer type.
const maxShift = 64

// Evaluate computes x op y with Go's semantics, except that integers do not wrap around.
// With isInteger, division truncates toward zero. It is the only numeric evaluator of the analysis.
func Evaluate(op Operator, x, y float64, isInteger bool) (result float64, ok bool) {
	switch op {
	case Min:
		return min(x, y), true
	case Max:
		return max(x, y), true
	case Pow:
		result = math.Pow(x, y)
		return result, !math.IsNaN(result)
	}
	left, right, operator := constant.MakeFloat64(x), constant.MakeFloat64(y), token.Token(op)
	var value constant.Value
	switch operator {
	case token.ADD, token.SUB, token.MUL:
		value = constant.BinaryOp(left, operator, right)
	case token.QUO:
		if y == 0 {
			return 0, false
		}
		value = constant.BinaryOp(left, operator, right)
	case token.REM, token.AND, token.OR, token.XOR, token.AND_NOT:
		if operator == token.REM && y == 0 {
			return 0, false
		}
		value = constant.BinaryOp(constant.ToInt(left), operator, constant.ToInt(right))
	case token.SHL, token.SHR:
		if y < 0 {
			return 0, false
		}
		value = constant.Shift(constant.ToInt(left), operator, uint(min(y, maxShift)))
	default:
		return 0, false
	}
	if value.Kind() == constant.Unknown {
		return 0, false
	}
	if result, _ = constant.Float64Val(value); isInteger {
		result = math.Trunc(result)
	}
	return result, true
}

// NewBinary returns x op y. It folds constants, and the result keeps the position of an operand that has one.
func NewBinary(op Operator, x, y *Term, isInteger bool) *Term {
	folded := *x
	if x.Definition == nil {
		folded = *y
	}
	switch {
	case x.Op == OpText && y.Op == OpText && op == Add:
		folded.Text = x.Text + y.Text
	case x.Op == OpNumber && y.Op == OpNumber:
		value, ok := Evaluate(op, x.Number, y.Number, isInteger)
		if !ok {
			return Unknown
		}
		folded.Number = value
	default:
		folded = Term{Op: OpBinary, Index: int(op), Args: []*Term{x, y}}
		if isInteger {
			folded.Flags = Integer
		}
	}
	return New(folded)
}

// NewSum returns the integer x + y.
func NewSum(x *Term, y float64) *Term { return NewBinary(Add, x, NewNumber(y), true) }
