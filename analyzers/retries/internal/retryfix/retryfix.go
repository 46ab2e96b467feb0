// Package retryfix suggests the fixes for hand-written retries: R-RES-GO-9, R-RES-GO-13 and R-RES-GO-16.
//
// Each fix accepts a list of known forms within one function, and rejects all other code.
package retryfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
)

// statement is a statement that stands directly in a block or a case.
type statement struct {
	inspector.Cursor
	info *types.Info
	fset *token.FileSet
}

// findStatement returns the innermost statement around call, if no other statement is between it and its block.
func findStatement(code *model.Code, call ssa.CallInstruction) (statement, bool) {
	expr := code.Source.FindCallExpr(call)
	if expr == nil {
		return statement{}, false
	}
	cursor, isFound := inspector.New([]*ast.File{code.Source.FindFile(expr.Pos()).File}).Root().FindNode(expr)
	if !isFound {
		return statement{}, false
	}
	for enclosing := range cursor.Enclosing() {
		if _, isStatement := enclosing.Node().(ast.Stmt); isStatement {
			_, index := enclosing.ParentEdge()
			return statement{enclosing, code.Source.Pass.TypesInfo, code.Source.Pass.Fset}, index >= 0
		}
	}
	return statement{}, false
}

// findFunction returns the innermost function declaration or literal around s.
func (s statement) findFunction() inspector.Cursor {
	for function := range s.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		return function
	}
	return inspector.Cursor{}
}

// findLoop returns the for or range statement whose body holds s directly, or false.
func (s statement) findLoop() (inspector.Cursor, bool) {
	loop := s.Parent().Parent()
	switch loop.Node().(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return loop, true
	}
	return loop, false
}

// listUses lists the references to variable below root.
func (s statement) listUses(root inspector.Cursor, variable types.Object) (uses []inspector.Cursor) {
	for cursor := range root.Preorder((*ast.Ident)(nil)) {
		if s.info.Uses[cursor.Node().(*ast.Ident)] == variable {
			uses = append(uses, cursor)
		}
	}
	return uses
}

// getVariable returns the local variable that expr names or declares, or nil.
func (s statement) getVariable(expr ast.Expr) *types.Var {
	name, _ := expr.(*ast.Ident)
	if variable, ok := s.info.ObjectOf(name).(*types.Var); ok && variable.Kind() != types.PackageVar && name.Name != "_" {
		return variable
	}
	return nil
}

// getIndentation returns the tabs before node in a formatted file.
func (s statement) getIndentation(node ast.Node) string {
	return strings.Repeat("\t", s.fset.Position(node.Pos()).Column-1)
}

// insertBefore returns the edit that puts the statement text on a line of its own before node.
func (s statement) insertBefore(node ast.Node, text string) analysis.TextEdit {
	return newEdit(node.Pos(), node.Pos(), text+"\n"+s.getIndentation(node))
}

// insertAfter is insertBefore for the line after node.
func (s statement) insertAfter(node ast.Node, text string) analysis.TextEdit {
	return newEdit(node.End(), node.End(), "\n"+s.getIndentation(node)+text)
}

func newEdit(start, end token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: start, End: end, NewText: []byte(text)}
}
