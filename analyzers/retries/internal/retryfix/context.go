package retryfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/retryloop"
	"github.com/reslint/reslint/internal/analysis/ssautil"
)

// SuggestAttemptContext returns the fix that gives each iteration of loop, which may be nil, its own copy of the
// context variable that derivation overwrites, or nil.
func SuggestAttemptContext(code *model.Code, loop *retryloop.Loop, derivation ssa.CallInstruction) *analysis.SuggestedFix {
	s, ok := findStatement(code, derivation)
	// Without a counter, the inherited deadline may be what ends the loop.
	if !ok || loop == nil || !slices.ContainsFunc(loop.ListExits(), func(exit ssautil.Condition) bool { return code.Loops.IsCountedExit(loop, exit) }) {
		return nil
	}
	assignment, isAssignment := s.Node().(*ast.AssignStmt)
	loopStatement, isInLoop := s.findLoop()
	if !isAssignment || !isInLoop || assignment.Tok != token.ASSIGN || len(assignment.Rhs) != 1 {
		return nil
	}
	ctx := s.getVariable(assignment.Lhs[0])
	if ctx == nil || ctx.Kind() == types.ResultVar || ctx.Pos() < s.findFunction().Node().Pos() ||
		s.getVariable(code.Source.FindCallExpr(derivation).Args[0]) != ctx || !s.isOnlyPassedToAttempt(loopStatement, ctx) {
		return nil
	}
	edit := s.insertBefore(assignment, ctx.Name()+" := "+ctx.Name())
	if previous, ok := s.PrevSibling(); ok && s.declaresOnly(previous.Node(), s.getVariable(assignment.Lhs[1])) && isAdjacent(s.fset, previous.Node(), assignment) {
		return newContextFix(newEdit(previous.Node().Pos(), assignment.Pos(), ""), newEdit(assignment.TokPos, assignment.TokPos, ":"))
	}
	return newContextFix(edit)
}

func newContextFix(edits ...analysis.TextEdit) *analysis.SuggestedFix {
	return &analysis.SuggestedFix{Message: "Declare a new context variable for each attempt", TextEdits: edits}
}

// isOnlyPassedToAttempt reports whether, from loop on, ctx is used only by s and as an argument of one call that follows it.
// Any other use, such as a wait on ctx.Done(), would still see the attempt's timeout, or would no longer see it.
func (s statement) isOnlyPassedToAttempt(loop inspector.Cursor, ctx *types.Var) bool {
	function, argumentCount := s.findFunction(), 0
	for _, use := range s.listUses(function, ctx) {
		user := statement{Cursor: use}
		isArgument := ssautil.Is[*ast.CallExpr](use.Parent().Node())
		switch position := use.Node().Pos(); {
		case user.findFunction() != function, ssautil.Is[*ast.UnaryExpr](use.Parent().Node()):
			return false
		case position < loop.Node().Pos(), s.Contains(use):
		case isArgument && position > s.Node().End() && loop.Contains(use):
			argumentCount++
		default:
			return false
		}
	}
	// An outer loop or a goto could lead back to the uses before loop.
	for range loop.Parent().Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		return false
	}
	for range function.Preorder((*ast.LabeledStmt)(nil)) {
		return false
	}
	return argumentCount == 1
}

// declaresOnly reports whether node is "var variable T".
func (s statement) declaresOnly(node ast.Node, variable *types.Var) bool {
	declaration, ok := node.(*ast.DeclStmt)
	if !ok || variable == nil || len(declaration.Decl.(*ast.GenDecl).Specs) != 1 {
		return false
	}
	spec, ok := declaration.Decl.(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
	return ok && len(spec.Names) == 1 && len(spec.Values) == 0 && spec.Comment == nil && s.getVariable(spec.Names[0]) == variable &&
		types.Identical(variable.Type(), s.info.TypeOf(s.Node().(*ast.AssignStmt).Rhs[0]).(*types.Tuple).At(1).Type())
}

// isAdjacent reports whether second starts on the line after first, so that no comment line is between them.
func isAdjacent(fset *token.FileSet, first, second ast.Node) bool {
	return fset.Position(first.End()).Line+1 == fset.Position(second.Pos()).Line
}
