package durationunit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// definitions indexes the expressions that give a number or a time to each constant, variable, field, parameter and first result.
type definitions struct {
	info   *types.Info
	pkg    *types.Package
	values map[types.Object][]ast.Expr
	// isUpdated marks a variable that is computed from itself, and isAliased one whose address is taken.
	isUpdated, isAliased map[types.Object]bool
}

func newDefinitions(pass *analysis.Pass) *definitions {
	return &definitions{pass.TypesInfo, pass.Pkg, map[types.Object][]ast.Expr{}, map[types.Object]bool{}, map[types.Object]bool{}}
}

// findObject returns what an identifier or a selector names, or nil.
func (d *definitions) findObject(expr ast.Expr) types.Object {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return d.info.ObjectOf(expr)
	case *ast.SelectorExpr:
		return d.info.ObjectOf(expr.Sel)
	}
	return nil
}

func (d *definitions) addDefinitions(node ast.Node, stack []ast.Node) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			if node.Tok != token.ASSIGN && node.Tok != token.DEFINE {
				d.isUpdated[d.findObject(target)] = true
			}
			d.define(d.findObject(target), node.Rhs[min(i, len(node.Rhs)-1)])
		}
	case *ast.IncDecStmt:
		d.isUpdated[d.findObject(node.X)] = true
	case *ast.ValueSpec:
		for i, name := range node.Names {
			if len(node.Values) > 0 {
				d.define(d.info.Defs[name], node.Values[min(i, len(node.Values)-1)])
			}
		}
	case *ast.KeyValueExpr:
		if field, ok := d.findObject(node.Key).(*types.Var); ok && field.IsField() {
			d.define(field, node.Value)
		}
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			d.isAliased[d.findObject(node.X)] = true
		}
	case *ast.CallExpr:
		if called := typeutil.StaticCallee(d.info, node); called != nil && called.Pkg() == d.pkg {
			params := called.Origin().Signature().Params()
			for i, argument := range node.Args[:min(len(node.Args), params.Len())] {
				d.define(params.At(i), argument)
			}
		}
	case *ast.ReturnStmt:
		d.defineResult(node, stack)
	}
}

func (d *definitions) defineResult(ret *ast.ReturnStmt, stack []ast.Node) {
	for _, node := range slices.Backward(stack) {
		switch node := node.(type) {
		case *ast.FuncLit:
			return
		case *ast.FuncDecl:
			if fn, ok := d.info.Defs[node.Name].(*types.Func); ok && len(ret.Results) > 0 && isNumeric(fn.Signature().Results().At(0).Type()) {
				d.values[fn] = append(d.values[fn], ret.Results[0])
			}
		}
	}
}

func isNumeric(t types.Type) bool { return typesutil.IsBasic(t, types.IsNumeric) }

func (d *definitions) define(object types.Object, value ast.Expr) {
	if object == nil || !isNumeric(object.Type()) && !typesutil.IsTime(object.Type()) {
		return
	}
	d.values[object] = append(d.values[object], value)
	for node := range ast.Preorder(value) {
		if name, ok := node.(*ast.Ident); ok && d.info.Uses[name] == object {
			d.isUpdated[object] = true
		}
	}
}
