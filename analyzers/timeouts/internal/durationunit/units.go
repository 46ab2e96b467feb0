package durationunit

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"time"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

func (d *definitions) getNumber(expr ast.Expr) (number float64, isConstant bool) {
	value := d.info.Types[expr].Value
	if value == nil || value.Kind() != constant.Int && value.Kind() != constant.Float {
		return 0, false
	}
	number, _ = constant.Float64Val(value)
	return number, true
}

// findConverted returns the operand of call if that is a conversion, or else nil.
func (d *definitions) findConverted(call *ast.CallExpr) ast.Expr {
	if d.info.Types[call.Fun].IsType() {
		return call.Args[0]
	}
	return nil
}

// anyInSlice reports whether matches is true for a part of expr, or of a definition that expr refers to.
func (d *definitions) anyInSlice(expr ast.Expr, matches func(ast.Expr) bool) bool {
	isVisited := map[types.Object]bool{}
	var visit func(ast.Expr) bool
	visit = func(expr ast.Expr) bool {
		for node := range ast.Preorder(expr) {
			part, isExpr := node.(ast.Expr)
			if !isExpr {
				continue
			}
			object := d.findObject(part)
			isNew := !isVisited[object]
			isVisited[object] = true
			if matches(part) || isNew && slices.ContainsFunc(d.values[object], visit) {
				return true
			}
		}
		return false
	}
	return visit(expr)
}

// mentionsUnit reports whether the constant expr refers to a duration constant of another package, as all units are.
func (d *definitions) mentionsUnit(expr ast.Expr) bool {
	return d.anyInSlice(expr, func(part ast.Expr) bool {
		declared, ok := d.findObject(part).(*types.Const)
		return ok && declared.Pkg() != d.pkg && typesutil.IsDuration(declared.Type())
	})
}

// hasUnit reports whether expr is provably a duration, and not a count.
func (d *definitions) hasUnit(expr ast.Expr) bool { return d.proveUnit(expr, map[types.Object]bool{}) }

// proveUnit is hasUnit with the result for each object so far. That is false while the object is being visited.
func (d *definitions) proveUnit(expr ast.Expr, results map[types.Object]bool) bool {
	expr = ast.Unparen(expr)
	if number, isConstant := d.getNumber(expr); isConstant {
		// A quotient such as time.Hour / time.Second is a count, and a factor of time.Nanosecond changes nothing.
		return number >= float64(time.Microsecond) && d.mentionsUnit(expr) && !d.anyInSlice(expr, d.isRatio)
	}
	object := d.findObject(expr)
	switch expr := expr.(type) {
	case *ast.BinaryExpr:
		if expr.Op == token.QUO {
			divisor, isConstant := d.getNumber(expr.Y)
			return isConstant && divisor < float64(time.Microsecond) && d.proveUnit(expr.X, results)
		}
		return d.proveUnit(expr.X, results) || d.proveUnit(expr.Y, results)
	case *ast.CallExpr:
		if operand := d.findConverted(expr); operand != nil {
			return d.proveUnit(operand, results)
		}
		called := typeutil.StaticCallee(d.info, expr)
		if called == nil {
			return false
		}
		if catalog.ReturnsDurationWithUnit(typesutil.GetPackagePath(called), called.Name()) {
			return true
		}
		object = called.Origin()
	}
	if _, isKnown := results[object]; !isKnown {
		results[object] = false
		results[object] = d.isAlwaysDefinedWithUnit(object, results)
	}
	return results[object]
}

func (d *definitions) isAlwaysDefinedWithUnit(object types.Object, results map[types.Object]bool) bool {
	// A decoder or another package may store a count in an exported field.
	variable, isVariable := object.(*types.Var)
	if isVariable && variable.Exported() && variable.IsField() || d.isAliased[object] {
		return false
	}
	values := slices.DeleteFunc(slices.Clone(d.values[object]), func(value ast.Expr) bool {
		number, isConstant := d.getNumber(value)
		return isConstant && number == 0
	})
	return len(values) > 0 && !d.isUpdated[object] && !slices.ContainsFunc(values, func(value ast.Expr) bool { return !d.proveUnit(value, results) })
}

func (d *definitions) isRatio(expr ast.Expr) bool {
	quotient, ok := expr.(*ast.BinaryExpr)
	return ok && quotient.Op == token.QUO && d.mentionsUnit(quotient.Y)
}

// isCount reports whether expr is a small constant with no unit, or converts a number that is not in nanoseconds.
func (d *definitions) isCount(expr ast.Expr) bool {
	expr = ast.Unparen(expr)
	if number, isConstant := d.getNumber(expr); isConstant {
		// Adding 1 makes a bound exclusive.
		return number > 1 && number < float64(time.Millisecond) && !d.mentionsUnit(expr)
	}
	if object := d.findObject(expr); len(d.values[object]) == 1 && !d.isUpdated[object] && !d.isAliased[object] {
		expr = ast.Unparen(d.values[object][0])
	}
	call, isCall := expr.(*ast.CallExpr)
	if !isCall || d.findConverted(call) == nil || d.anyInSlice(call.Args[0], d.mayBeNanoseconds) {
		return false
	}
	// Nanoseconds need 64 bits, so such a number is a count only if its name says so.
	basic, isBasic := d.info.TypeOf(call.Args[0]).Underlying().(*types.Basic)
	isWide := !isBasic || slices.Contains([]types.BasicKind{types.Int64, types.Uint64, types.Float64}, basic.Kind())
	return !isWide || d.anyInSlice(call.Args[0], func(part ast.Expr) bool { return matchesName(part, catalog.CoarseCount) })
}

func (d *definitions) mayBeNanoseconds(expr ast.Expr) bool {
	number, _ := d.getNumber(expr)
	t := d.info.TypeOf(expr)
	return t != nil && typesutil.IsDuration(t) || number >= float64(time.Millisecond) || matchesName(expr, catalog.NanosecondCount)
}

func matchesName(expr ast.Expr, pattern catalog.WordPattern) bool {
	name, ok := expr.(*ast.Ident)
	return ok && pattern.MatchString(name.Name)
}
