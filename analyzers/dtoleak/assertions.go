package dtoleak

import (
	"go/ast"
	"go/types"

	"github.com/reslint/reslint/internal/analysis/source"
)

// isOnlyAsserted reports whether pkg uses the interface declared, and only to test the dynamic type of a value.
func isOnlyAsserted(pkg *source.Package, declared *types.TypeName) bool {
	isAsserted := false
	for _, file := range pkg.Files {
		isOnlyTest := true
		ast.PreorderStack(file.File, nil, func(node ast.Node, stack []ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok && pkg.Pass.TypesInfo.Uses[name] == declared {
				isAsserted, isOnlyTest = true, isOnlyTest && isTypeTest(name, stack)
			}
			return isOnlyTest
		})
		if !isOnlyTest {
			return false
		}
	}
	return isAsserted
}

// isTypeTest reports whether the type name, below the nodes in stack, is that of an assertion, a case of a type switch,
// or the target of errors.As or errors.AsType.
func isTypeTest(name *ast.Ident, stack []ast.Node) bool {
	switch parent := stack[len(stack)-1].(type) {
	case *ast.TypeAssertExpr, *ast.CaseClause:
		return true
	case *ast.IndexExpr:
		call, ok := stack[len(stack)-2].(*ast.CallExpr)
		return ok && call.Fun == parent && parent.Index == name
	case *ast.ValueSpec:
		_, isLocal := stack[len(stack)-3].(*ast.DeclStmt)
		return isLocal && len(parent.Values) == 0
	}
	return false
}
