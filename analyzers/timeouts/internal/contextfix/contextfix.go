// Package contextfix suggests the fix for R-RES-GO-1: pass the context that carries the timeout.
//
// The fix is offered only if enforcing that timeout is its only effect, which takes four proofs:
//
//   - The new context is a direct child of the request's current one, so the request neither
//     loses nor gains a value or a source of cancellation (request.go).
//   - The timeout is a usable duration, and nothing cancels the context before the function returns (timeout.go).
//   - The response is read before the function returns (response.go).
//   - Nothing but the request uses up the timeout (blocking.go).
//
// Each proof accepts a list of known forms within one function, and rejects all other code.
package contextfix

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// function is the innermost function around an outbound call.
type function struct {
	info *types.Info
	// cursor is at an *ast.FuncDecl or *ast.FuncLit.
	cursor inspector.Cursor
	// declaration is the top-level declaration that contains cursor, and so every use of a local variable.
	declaration inspector.Cursor
}

// Suggest returns the fix for the outbound call whose callee's name starts at position, or nil if none is provably safe.
func Suggest(info *types.Info, file *ast.File, position token.Pos) *analysis.SuggestedFix {
	name, found := inspector.New([]*ast.File{file}).Root().FindByPos(position, position+1)
	if !found {
		return nil
	}
	call, functionCursor := findEnclosing(name, (*ast.CallExpr)(nil)), findEnclosingFunction(name)
	if !call.Valid() || !functionCursor.Valid() || !functionCursor.Contains(call) {
		return nil
	}
	f := &function{info: info, cursor: functionCursor}
	for f.declaration = range call.Enclosing((*ast.FuncDecl)(nil), (*ast.GenDecl)(nil)) { // ends at the outermost
	}

	timeout := f.findTimeout(call)
	if timeout == nil {
		return nil
	}
	request := f.findRequest(call, timeout.start)
	if request == nil || !f.isSameContext(request.context, timeout.parent) {
		return nil
	}
	bodyReads, isConsumed := f.findBodyReads(call, timeout.keepsResponseReadable)
	if !isConsumed || f.mayBlock(timeout.start, append(bodyReads, call)) {
		return nil
	}
	return f.buildFix(timeout, request)
}

func (f *function) buildFix(timeout *timeoutContext, request *request) *analysis.SuggestedFix {
	var edits []analysis.TextEdit
	name := timeout.defaultName
	if timeout.variable != nil {
		name = timeout.variable.Name()
		position := request.call.Pos()
		if _, visible := timeout.variable.Parent().Innermost(position).LookupParent(name, position); visible != timeout.variable {
			return nil
		}
	} else {
		if f.hasIdentifier(name) {
			return nil
		}
		edits = append(edits, timeout.namingEdit)
	}
	return &analysis.SuggestedFix{Message: "Pass " + name + " to the call", TextEdits: append(edits, request.buildEdits(name)...)}
}

func (f *function) hasIdentifier(name string) bool {
	for cursor := range f.cursor.Preorder((*ast.Ident)(nil)) {
		if cursor.Node().(*ast.Ident).Name == name {
			return true
		}
	}
	return false
}

// listUses returns the references to a local variable, without its declaration.
func (f *function) listUses(variable types.Object) (uses []inspector.Cursor) {
	for cursor := range f.declaration.Preorder((*ast.Ident)(nil)) {
		if f.info.Uses[cursor.Node().(*ast.Ident)] == variable {
			uses = append(uses, cursor)
		}
	}
	return uses
}

// getLocalVariable returns the local variable or parameter that expr names, or nil.
func (f *function) getLocalVariable(expr ast.Expr) *types.Var {
	name, _ := ast.Unparen(expr).(*ast.Ident)
	if variable, ok := f.info.Uses[name].(*types.Var); ok && variable.Kind() != types.PackageVar {
		return variable
	}
	return nil
}

// getDeclaredVariable returns the variable that expr declares. It is nil for the blank identifier and for a reassignment.
func (f *function) getDeclaredVariable(expr ast.Expr) types.Object {
	if name, ok := expr.(*ast.Ident); ok && !isBlank(name) {
		return f.info.Defs[name]
	}
	return nil
}

// getCalleeName returns a name such as "(*net/http.Client).Do", or "" unless node calls a declared function or method.
func (f *function) getCalleeName(node ast.Node) string {
	if call, ok := node.(*ast.CallExpr); ok {
		if callee, ok := typeutil.Callee(f.info, call).(*types.Func); ok {
			return callee.FullName()
		}
	}
	return ""
}

// getSelectedName returns "Body" if cursor is at the x of x.Body, and "" if nothing is selected from it.
func getSelectedName(cursor inspector.Cursor) string {
	if selector, ok := cursor.Parent().Node().(*ast.SelectorExpr); ok && selector.X == cursor.Node() {
		return selector.Sel.Name
	}
	return ""
}

func isBlank(expr ast.Expr) bool {
	name, ok := expr.(*ast.Ident)
	return ok && name.Name == "_"
}

// findEnclosing returns the innermost node of one of the types around cursor, or an invalid cursor.
func findEnclosing(cursor inspector.Cursor, nodeTypes ...ast.Node) inspector.Cursor {
	for enclosing := range cursor.Enclosing(nodeTypes...) {
		return enclosing
	}
	return inspector.Cursor{}
}

func findEnclosingFunction(cursor inspector.Cursor) inspector.Cursor {
	return findEnclosing(cursor, (*ast.FuncDecl)(nil), (*ast.FuncLit)(nil))
}

// runsInline reports whether cursor is evaluated in f's own control flow, not in a closure, a goroutine or a deferred call.
func (f *function) runsInline(cursor inspector.Cursor) bool {
	return findEnclosing(cursor, (*ast.FuncDecl)(nil), (*ast.FuncLit)(nil), (*ast.GoStmt)(nil), (*ast.DeferStmt)(nil)) == f.cursor
}
