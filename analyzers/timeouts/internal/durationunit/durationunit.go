// Package durationunit finds the durations with no unit, or with two, that reach a timeout or a delay.
//
// It works on syntax, because constant folding erases the difference between 30 and 30*time.Nanosecond.
// From each operand that a library uses as a timeout or delay, it walks back through the assignments,
// arguments and results of the package. The walk is flow- and instance-insensitive.
package durationunit

import (
	"go/ast"
	"go/token"
	"go/types"
	"time"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// Kind is the kind of a mistake.
type Kind uint8

// The kinds of mistake.
const (
	// MissingUnit is a constant under 1 ms with no unit.
	MissingUnit Kind = iota
	// AddedCount is a count that is added to a value with a unit.
	AddedCount
	// DoubleUnit is a product of two values with a unit.
	DoubleUnit
)

// Mistake is an expression with the wrong unit.
type Mistake struct {
	ref.Range
	Kind Kind
	Expr ast.Expr
	// Sink is the name of the function or field that uses it.
	Sink string
}

// sink is an operand that is used as a timeout or a delay.
type sink struct {
	operand ast.Expr
	name    string
	isTimer bool
}

type finder struct {
	*model.Code
	*definitions
	sinks    []sink
	mistakes []Mistake
	// isVisited holds the expressions that a walk from some sink has reached.
	isVisited map[visitKey]bool
}

type visitKey struct {
	expr    ast.Expr
	isWhole bool
}

// FindMistakes lists the mistakes in the hand-written files of a package.
func FindMistakes(code *model.Code) []Mistake {
	f := &finder{Code: code, definitions: newDefinitions(code.Source.Pass), isVisited: map[visitKey]bool{}}
	for _, file := range code.Source.Files {
		if !file.IsGenerated {
			ast.PreorderStack(file.File, nil, f.visitNode)
		}
	}
	for _, s := range f.sinks {
		f.checkValue(s, s.operand, true)
	}
	return f.mistakes
}

func (f *finder) visitNode(node ast.Node, stack []ast.Node) bool {
	f.addDefinitions(node, stack)
	switch node := node.(type) {
	case *ast.CallExpr:
		f.addCallSinks(node)
	case *ast.CompositeLit:
		for _, element := range node.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				f.addFieldSink(f.info.TypeOf(node), pair.Key, pair.Value)
			}
		}
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			if selector, ok := target.(*ast.SelectorExpr); ok && node.Tok == token.ASSIGN && len(node.Lhs) == len(node.Rhs) {
				f.addFieldSink(f.info.TypeOf(selector.X), selector.Sel, node.Rhs[i])
			}
		}
	}
	return true
}

func isDurationRole(role catalog.Role) bool {
	return role.IsTimeout() || role == catalog.Delay || role == catalog.MaxDelay || role == catalog.MaxElapsed || role == catalog.OpenDuration
}

func (f *finder) addFieldSink(owner types.Type, key, value ast.Expr) {
	field, ok := f.findObject(key).(*types.Var)
	if !ok || !field.IsField() || !typesutil.IsDuration(field.Type()) || typesutil.FindTypeName(owner) == nil {
		return
	}
	importPath, ownerName := typesutil.GetPackagePath(field), typesutil.FindTypeName(owner).Name()
	if spec, _ := catalog.Lookup(importPath, ownerName, field.Name()); catalog.TakesOnlyTimeouts(importPath) || spec != nil && isDurationRole(spec.Role(0)) {
		f.sinks = append(f.sinks, sink{operand: value, name: ownerName + "." + field.Name()})
	}
}

func (f *finder) addCallSinks(call *ast.CallExpr) {
	for i, argument := range call.Args {
		t := f.info.TypeOf(argument)
		if t == nil || !typesutil.IsDuration(t) && !typesutil.IsTime(t) {
			continue
		}
		if called, ok := typeutil.Callee(f.info, call).(*types.Func); ok {
			if typesutil.IsTime(t) && !catalog.IsDeadlineName(called.Name()) {
				continue
			}
			symbol := f.Callees.GetSymbol(called)
			isTimer := catalog.IsTimerFunc(typesutil.GetPackagePath(called), called.Name())
			// A deadline of now plus 1 interrupts a read on purpose.
			if isTimer || takesTimeout(symbol, i) {
				f.sinks = append(f.sinks, sink{argument, symbol.String(), isTimer || typesutil.IsTime(t)})
			}
		}
	}
}

// takesTimeout reports whether the argument of symbol at index, not counting a receiver, is a timeout or a delay.
func takesTimeout(symbol *callee.Symbol, index int) bool {
	if symbol.IsMethod() {
		index++
	}
	if symbol.Body.IsImported() {
		return hasDurationSink(symbol.Body.Summary, index)
	}
	return catalog.TakesOnlyTimeouts(typesutil.GetPackagePath(symbol.Func)) || symbol.Spec != nil && isDurationRole(symbol.Spec.Role(index))
}

func hasDurationSink(fn *summary.Func, index int) bool {
	for _, s := range fn.Sinks {
		if isDurationRole(s.Role) && s.Value.Op == term.OpParam && s.Value.Index == index {
			return true
		}
	}
	return false
}

// checkValue checks expr, which is the whole value of s if isWhole, and otherwise an operand of that value.
func (f *finder) checkValue(s sink, expr ast.Expr, isWhole bool) {
	expr = ast.Unparen(expr)
	if f.isVisited[visitKey{expr, isWhole}] {
		return
	}
	f.isVisited[visitKey{expr, isWhole}] = true
	if number, isConstant := f.getNumber(expr); isConstant && isWhole && number > 0 && number < float64(time.Millisecond) {
		if firesAtOnce := s.isTimer && number == 1; !firesAtOnce && !f.mentionsUnit(expr) {
			f.addMistake(MissingUnit, s, expr)
		}
		return
	}
	switch expr := expr.(type) {
	case *ast.BinaryExpr:
		f.checkArithmetic(s, expr)
	case *ast.CallExpr:
		f.checkCall(s, expr, isWhole)
	default:
		f.checkDefinitions(s, f.findObject(expr), isWhole)
	}
}

func (f *finder) checkDefinitions(s sink, object types.Object, isWhole bool) {
	for _, value := range f.values[object] {
		f.checkValue(s, value, isWhole && !f.isUpdated[object])
	}
}

func (f *finder) checkCall(s sink, call *ast.CallExpr, isWhole bool) {
	switch called := typeutil.Callee(f.info, call).(type) {
	case nil:
		if operand := f.findConverted(call); operand != nil {
			f.checkValue(s, operand, isWhole)
		}
	case *types.Builtin:
		// The operand of max may be a floor that keeps the duration positive.
		for _, argument := range call.Args {
			f.checkValue(s, argument, false)
		}
	case *types.Func:
		if catalog.IsTimeOffsetMethod(typesutil.GetPackagePath(called), called.Name()) {
			f.checkValue(s, call.Args[len(call.Args)-1], isWhole)
		} else if f.Callees.GetSymbol(called).Spec.Is(catalog.Identity) {
			for _, argument := range call.Args {
				f.checkValue(s, argument, isWhole)
			}
		}
		f.checkDefinitions(s, called.Origin(), isWhole)
	}
}

func (f *finder) checkArithmetic(s sink, binary *ast.BinaryExpr) {
	x, y := binary.X, binary.Y
	switch {
	case binary.Op == token.QUO:
		// The divisor may remove a unit.
		if divisor, isConstant := f.getNumber(y); isConstant && divisor < float64(time.Microsecond) {
			f.checkValue(s, x, false)
		}
	case binary.Op == token.MUL && f.hasUnit(x) && f.hasUnit(y):
		f.addMistake(DoubleUnit, s, binary)
	case binary.Op == token.ADD && (f.isCount(x) && f.hasUnit(y) || f.hasUnit(x) && f.isCount(y)):
		f.addMistake(AddedCount, s, binary)
	default:
		f.checkValue(s, x, false)
		f.checkValue(s, y, false)
	}
}

func (f *finder) addMistake(kind Kind, s sink, expr ast.Expr) {
	at := ref.Range{Pos: expr.Pos(), End: expr.End()}
	for _, fn := range f.Source.Functions {
		if syntax := fn.SSA.Syntax(); syntax != nil && syntax.Pos() <= at.Pos && at.Pos < syntax.End() {
			at.In = fn.Ref
		}
	}
	f.mistakes = append(f.mistakes, Mistake{at, kind, expr, s.name})
}
