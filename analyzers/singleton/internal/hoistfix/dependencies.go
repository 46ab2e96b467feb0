package hoistfix

import (
	"go/ast"
	"go/types"
	"slices"
)

// statelessPackages hold no state by which one caller could select another destination than the next.
var statelessPackages = []string{
	"bytes", "context", "encoding/json", "encoding/xml", "errors", "fmt", "io", "log", "log/slog", "net/http", "strconv", "strings", "time",
}

// isSelfContained reports whether node refers only to its own declarations, package-level constants
// and types, a package-level HTTP client, the breaker's library and the statelessPackages.
func (f *Fixer) isSelfContained(node ast.Node, library *types.Package) bool {
	for child := range ast.Preorder(node) {
		name, isName := child.(*ast.Ident)
		if !isName {
			continue
		}
		object := f.info.Uses[name]
		switch {
		case object == nil || object.Pkg() == nil || object.Pkg() == library:
		case object.Pkg() != f.pkg:
			if !slices.Contains(statelessPackages, object.Pkg().Path()) {
				return false
			}
		case object.Pos() < node.Pos() || node.End() <= object.Pos():
			if !f.isSameForAllCallers(object) {
				return false
			}
		}
	}
	return true
}

func (f *Fixer) isSameForAllCallers(object types.Object) bool {
	isPackageLevel := object.Parent() == f.pkg.Scope()
	switch object := object.(type) {
	case *types.PkgName:
		return true
	case *types.Const, *types.TypeName:
		return isPackageLevel
	case *types.Var:
		return object.IsField() || isPackageLevel && types.TypeString(object.Type(), nil) == "*net/http.Client"
	}
	return false
}

func (f *Fixer) hasConstantArguments(construction *ast.CallExpr) bool {
	return !slices.ContainsFunc(construction.Args, f.isEvaluatedAtRunTime)
}

// isEvaluatedAtRunTime is false for constants, function literals, and struct literals of those.
func (f *Fixer) isEvaluatedAtRunTime(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.FuncLit:
		return false
	case *ast.CompositeLit:
		return slices.ContainsFunc(expr.Elts, f.isEvaluatedAtRunTime)
	case *ast.KeyValueExpr:
		return f.isEvaluatedAtRunTime(expr.Value)
	}
	return f.info.Types[expr].Value == nil && !f.info.Types[expr].IsNil()
}

// mayRunDuringInitialization reports whether a package variable's initializer has a call that involves the package's own code.
// Go orders initializers by static references only, so a call through an interface could find the breaker still nil.
func (f *Fixer) mayRunDuringInitialization() bool {
	for _, initializer := range f.info.InitOrder {
		for node := range ast.Preorder(initializer.Rhs) {
			if call, ok := node.(*ast.CallExpr); ok && f.refersToPackageCode(call) {
				return true
			}
		}
	}
	return false
}

func (f *Fixer) refersToPackageCode(call *ast.CallExpr) bool {
	for node := range ast.Preorder(call) {
		name, _ := node.(*ast.Ident)
		object := f.info.Uses[name]
		if _, isConstant := object.(*types.Const); object != nil && !isConstant && object.Parent() == f.pkg.Scope() {
			return true
		}
	}
	return false
}
