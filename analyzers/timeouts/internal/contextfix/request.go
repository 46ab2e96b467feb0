package contextfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// request is the call that gives an outbound call its context.
type request struct {
	call *ast.CallExpr
	// context is nil for http.NewRequest, which uses context.Background.
	context ast.Expr
}

// contextFreeMembers are the members of an http.Request that neither expose nor replace its context.
var contextFreeMembers = []string{"AddCookie", "Close", "ContentLength", "Header", "Host", "Method", "SetBasicAuth", "URL"}

// findRequest returns nil unless the context is chosen after start, and serves only this outbound call.
func (f *function) findRequest(outbound inspector.Cursor, start token.Pos) *request {
	call := outbound.Node().(*ast.CallExpr)
	if len(call.Args) == 0 {
		return nil
	}
	if types.TypeString(f.info.TypeOf(call.Args[0]), nil) == "context.Context" {
		return &request{call: call, context: call.Args[0]}
	}
	variable := f.getLocalVariable(call.Args[0])
	if f.getCalleeName(call) != "(*net/http.Client).Do" || variable == nil || variable.Pos() < start {
		return nil
	}
	for _, use := range f.listUses(variable) {
		if use.Node() != call.Args[0] && !slices.Contains(contextFreeMembers, getSelectedName(use)) {
			return nil
		}
	}
	name, _ := f.cursor.FindByPos(variable.Pos(), variable.Pos()+1)
	assignment, isAssignment := name.Parent().Node().(*ast.AssignStmt)
	if !isAssignment {
		return nil
	}
	constructor, _ := assignment.Rhs[0].(*ast.CallExpr)
	switch callee := f.getCalleeName(assignment.Rhs[0]); {
	case callee == "net/http.NewRequestWithContext" && len(constructor.Args) > 1:
		return &request{call: constructor, context: constructor.Args[0]}
	case callee == "net/http.NewRequest" && len(constructor.Args) > 1:
		if _, isQualified := constructor.Fun.(*ast.SelectorExpr); isQualified {
			return &request{call: constructor}
		}
	}
	return nil
}

func (r *request) buildEdits(contextName string) []analysis.TextEdit {
	if r.context != nil {
		return []analysis.TextEdit{{Pos: r.context.Pos(), End: r.context.End(), NewText: []byte(contextName)}}
	}
	return []analysis.TextEdit{{Pos: r.call.Fun.End(), End: r.call.Lparen + 1, NewText: []byte("WithContext(" + contextName + ", ")}}
}

// isSameContext reports whether two expressions evaluate to equivalent contexts anywhere in f.
// Replacing a by a child of b then also leaves every variable and import in use.
func (f *function) isSameContext(a, b ast.Expr) bool {
	if f.isRootContext(a) || f.isRootContext(b) {
		return f.isRootContext(a) && f.isRootContext(b)
	}
	const getRequestContext = "(*net/http.Request).Context"
	if f.getCalleeName(a) == getRequestContext && f.getCalleeName(b) == getRequestContext {
		a, b = getReceiver(a), getReceiver(b)
	}
	variable := f.getLocalVariable(a)
	return variable != nil && variable == f.getLocalVariable(b) && !slices.ContainsFunc(f.listUses(variable), mayModifyVariable)
}

func (f *function) isRootContext(expr ast.Expr) bool {
	callee := f.getCalleeName(expr)
	return expr == nil || callee == "context.Background" || callee == "context.TODO"
}

func getReceiver(methodCall ast.Expr) ast.Expr {
	if selector, ok := methodCall.(*ast.CallExpr).Fun.(*ast.SelectorExpr); ok {
		return selector.X
	}
	return nil
}

func mayModifyVariable(use inspector.Cursor) bool {
	switch use.UnparenEnclosing().ParentEdgeKind() {
	case edge.AssignStmt_Lhs, edge.RangeStmt_Key, edge.RangeStmt_Value, edge.UnaryExpr_X, edge.StarExpr_X:
		return true
	}
	return false
}
