// Package unroll evaluates the arithmetic of a loop in a given iteration.
package unroll

import (
	"go/types"
	"math"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// maxSteps bounds the work of one Evaluator. Past it, no value is constant.
const maxSteps = 5000

// Evaluator evaluates the numbers of one loop.
type Evaluator struct {
	Callees *callee.Classifier
	// FindIncoming returns the value that a loop variable has in iteration, and the iteration that computes it.
	// The value is nil if it is unknown.
	FindIncoming func(variable ssa.Value, iteration int) (ssa.Value, int)
	stepCount    int
}

// Evaluate returns the value of v in the zero-based iteration, if that is a constant.
func (u *Evaluator) Evaluate(v ssa.Value, iteration int) (float64, bool) {
	if u.stepCount++; u.stepCount > maxSteps {
		return 0, false
	}
	isInteger := typesutil.IsBasic(v.Type(), types.IsInteger)
	evaluateBinary := func(op term.Operator, left, right ssa.Value) (float64, bool) {
		x, isLeftConstant := u.Evaluate(left, iteration)
		y, isRightConstant := u.Evaluate(right, iteration)
		if !isLeftConstant || !isRightConstant {
			return 0, false
		}
		return term.Evaluate(op, x, y, isInteger)
	}
	switch v := v.(type) {
	case *ssa.ChangeType:
		return u.Evaluate(v.X, iteration)
	case *ssa.Convert:
		number, ok := u.Evaluate(v.X, iteration)
		if isInteger {
			number = math.Trunc(number)
		}
		return number, ok
	case *ssa.BinOp:
		return evaluateBinary(term.Operator(v.Op), v.X, v.Y)
	case *ssa.Call:
		if op, ok := u.findOperator(v.Common()); ok && len(v.Call.Args) == 2 {
			return evaluateBinary(op, v.Call.Args[0], v.Call.Args[1])
		}
	case *ssa.Phi, *ssa.Parameter:
		if incoming, incomingIteration := u.FindIncoming(v, iteration); incoming != nil {
			return u.Evaluate(incoming, incomingIteration)
		}
	}
	return ssautil.GetConstantNumber(v)
}

// findOperator returns the operator that call computes.
func (u *Evaluator) findOperator(call *ssa.CallCommon) (term.Operator, bool) {
	if symbol := u.Callees.FindCallee(call); symbol != nil {
		return term.Pow, catalog.IsPowerFunc(typesutil.GetPackagePath(symbol.Func), symbol.Func.Name())
	}
	switch ssautil.GetBuiltinName(call) {
	case "min":
		return term.Min, true
	case "max":
		return term.Max, true
	}
	return 0, false
}
