package contextfix

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// minTimeout rejects durations that lack a unit, such as 30, with which a program works only while they are ignored.
const minTimeout = 100 * time.Millisecond

const runtimePackage = "github.com/reslint/reslint/runtime/resilience"

// executors derive their callback's context from their first argument, with a validated timeout.
var executors = []string{
	runtimePackage + ".Call", runtimePackage + ".CallIdempotent", runtimePackage + ".Do", runtimePackage + ".DoIdempotent",
}

// timeoutContext is a context that only its parent or its timeout can cancel before the function returns.
type timeoutContext struct {
	parent ast.Expr
	// start is the position from which the timeout runs.
	start token.Pos
	// variable is nil if the context is unnamed. Then namingEdit declares it as defaultName.
	variable    types.Object
	defaultName string
	namingEdit  analysis.TextEdit
	// keepsResponseReadable means that a returned *http.Response keeps the context alive.
	keepsResponseReadable bool
}

// findTimeout returns the innermost timeout in scope at call, or nil if that is not safe to apply.
func (f *function) findTimeout(call inspector.Cursor) *timeoutContext {
	timeout := f.parseCallbackParameter()
	if derivation := f.findDerivation(call); derivation.Valid() {
		timeout = f.parseDerivation(derivation)
	}
	if timeout == nil || timeout.variable != nil && slices.ContainsFunc(f.listUses(timeout.variable), f.mayServeOtherOperation) {
		return nil
	}
	return timeout
}

// mayServeOtherOperation is false only for the uses of a context that check it or log with it.
func (f *function) mayServeOtherOperation(use inspector.Cursor) bool {
	callee := f.getCalleeName(use.Parent().Node())
	isLogged := strings.HasPrefix(callee, "log/slog.") || strings.HasPrefix(callee, "(*log/slog.Logger).")
	return !isLogged && getSelectedName(use) != "Err"
}

// findDerivation returns the last assignment from context.WithTimeout that precedes call in an enclosing block of f.
func (f *function) findDerivation(call inspector.Cursor) inspector.Cursor {
	for ancestor := call; ancestor != f.cursor; ancestor = ancestor.Parent() {
		if kind := ancestor.ParentEdgeKind(); kind != edge.BlockStmt_List && kind != edge.CaseClause_Body {
			continue
		}
		for sibling, ok := ancestor.PrevSibling(); ok; sibling, ok = sibling.PrevSibling() {
			if assignment, ok := sibling.Node().(*ast.AssignStmt); ok && f.getCalleeName(assignment.Rhs[0]) == "context.WithTimeout" {
				return sibling
			}
		}
	}
	return inspector.Cursor{}
}

// parseDerivation accepts "ctx, cancel := context.WithTimeout(parent, duration)" followed by "defer cancel()".
func (f *function) parseDerivation(statement inspector.Cursor) *timeoutContext {
	assignment := statement.Node().(*ast.AssignStmt)
	arguments := assignment.Rhs[0].(*ast.CallExpr).Args
	if len(arguments) != 2 || !f.isUsableTimeout(arguments[1]) || !f.isCanceledOnlyOnReturn(statement, assignment.Lhs[1]) {
		return nil
	}
	target := assignment.Lhs[0]
	variable := f.getDeclaredVariable(target)
	if variable == nil && !isBlank(target) {
		return nil
	}
	const name = "timeoutCtx"
	return &timeoutContext{
		parent: arguments[0], start: assignment.End(), variable: variable, defaultName: name,
		namingEdit: analysis.TextEdit{Pos: target.Pos(), End: target.End(), NewText: []byte(name)},
	}
}

// isUsableTimeout requires a constant lower bound, since a configured duration may be zero.
func (f *function) isUsableTimeout(duration ast.Expr) bool {
	if call, ok := duration.(*ast.CallExpr); ok && typeutil.Callee(f.info, call) == types.Universe.Lookup("max") {
		return slices.ContainsFunc(call.Args, f.isUsableTimeout)
	}
	value := f.info.Types[duration].Value
	return value != nil && constant.Compare(value, token.GEQ, constant.MakeInt64(int64(minTimeout)))
}

func (f *function) isCanceledOnlyOnReturn(derivation inspector.Cursor, cancel ast.Expr) bool {
	variable := f.getDeclaredVariable(cancel)
	next, hasNext := derivation.NextSibling()
	if variable == nil || !hasNext {
		return false
	}
	deferred, isDeferred := next.Node().(*ast.DeferStmt)
	uses := f.listUses(variable)
	return isDeferred && len(uses) == 1 && uses[0].Node() == deferred.Call.Fun
}

// parseCallbackParameter accepts the context parameter of a function literal that is passed to one of the executors.
func (f *function) parseCallbackParameter() *timeoutContext {
	executor := f.cursor.Parent().Node()
	if !slices.Contains(executors, f.getCalleeName(executor)) {
		return nil
	}
	literal := f.cursor.Node().(*ast.FuncLit)
	parameter := literal.Type.Params.List[0]
	const name = "attemptCtx"
	timeout := &timeoutContext{
		parent: executor.(*ast.CallExpr).Args[0], start: literal.Body.Lbrace, defaultName: name, keepsResponseReadable: true,
		namingEdit: analysis.TextEdit{Pos: parameter.Pos(), End: parameter.Type.Pos(), NewText: []byte(name + " ")},
	}
	if len(parameter.Names) > 0 {
		timeout.variable = f.getDeclaredVariable(parameter.Names[0])
	}
	return timeout
}
