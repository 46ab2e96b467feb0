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
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// SuggestClose returns the fix that closes the response of attempt on each path to the next iteration, or nil.
// The response must be declared in the loop's body, so that no later code sees it, and be non-nil where it is closed.
func SuggestClose(code *model.Code, attempt ssa.CallInstruction) *analysis.SuggestedFix {
	s, ok := findStatement(code, attempt)
	if !ok {
		return nil
	}
	declaration, isAssignment := s.Node().(*ast.AssignStmt)
	if _, isInLoop := s.findLoop(); !isInLoop || !isAssignment || declaration.Tok != token.DEFINE || len(declaration.Rhs) != 1 {
		return nil
	}
	response, err := s.getVariable(declaration.Lhs[0]), s.getVariable(declaration.Lhs[1])
	errorTest, hasNext := s.NextSibling()
	if response == nil || response.Pos() != declaration.Pos() || !hasNext || !s.leavesOnError(errorTest.Node(), err) {
		return nil
	}
	edits := s.listCloseEdits(errorTest, response)
	if len(edits) == 0 {
		return nil
	}
	return &analysis.SuggestedFix{Message: "Close the body before the next attempt", TextEdits: edits}
}

// leavesOnError reports whether node is "if err != nil" with a body that ends the iteration.
func (s statement) leavesOnError(node ast.Node, err *types.Var) bool {
	test, ok := node.(*ast.IfStmt)
	if !ok || test.Init != nil || test.Else != nil || err == nil {
		return false
	}
	comparison, ok := test.Cond.(*ast.BinaryExpr)
	isErrorTest := ok && comparison.Op == token.NEQ && s.getVariable(comparison.X) == err && s.info.Types[comparison.Y].IsNil()
	return isErrorTest && (endsWithReturn(test.Body) || endsWithContinue(test.Body))
}

// listCloseEdits closes response in the statements after errorTest. It returns nil if one of them has an unknown form.
func (s statement) listCloseEdits(errorTest inspector.Cursor, response *types.Var) (edits []analysis.TextEdit) {
	closeBody := response.Name() + ".Body.Close()"
	// lastUse is the last statement so far after which the response may still be needed.
	lastUse := errorTest
	for current, ok := errorTest.NextSibling(); ok; current, ok = current.NextSibling() {
		branch, isBranch := current.Node().(*ast.IfStmt)
		isSimpleBranch := isBranch && branch.Else == nil && branch.Init == nil && !s.usesBody(current.Child(branch.Cond), response)
		switch usesBody := s.usesBody(current, response); {
		case isSimpleBranch && endsWithReturn(branch.Body) && !hasJump(current):
			lastUse = current
		case isSimpleBranch && endsWithContinue(branch.Body) && !usesBody:
			edits, lastUse = append(edits, s.insertBefore(branch.Body.List[0], closeBody)), current
		case usesBody || ssautil.Is[*ast.ReturnStmt](current.Node()):
			// The remaining statements handle the accepted response.
			if !isFinalSequence(current) {
				return nil
			}
			return edits
		case hasJump(current):
			return nil
		}
	}
	return append(edits, s.insertAfter(lastUse.Node(), closeBody))
}

// usesBody reports whether the code at root uses response for anything but reading a field other than its body.
func (s statement) usesBody(root inspector.Cursor, response *types.Var) bool {
	return slices.ContainsFunc(s.listUses(root, response), func(use inspector.Cursor) bool {
		selector, ok := use.Parent().Node().(*ast.SelectorExpr)
		return !ok || s.info.Selections[selector].Kind() != types.FieldVal || typesutil.IsReader(s.info.TypeOf(selector))
	})
}

// isFinalSequence reports whether the statements from first to the end of its block always return.
func isFinalSequence(first inspector.Cursor) bool {
	for current, ok := first, true; ok; current, ok = current.NextSibling() {
		if hasJump(current) {
			return false
		}
	}
	return endsWithReturn(first.Parent().Node().(*ast.BlockStmt))
}

func hasJump(root inspector.Cursor) bool {
	for range root.Preorder((*ast.BranchStmt)(nil), (*ast.LabeledStmt)(nil)) {
		return true
	}
	return false
}

func endsWithReturn(block *ast.BlockStmt) bool {
	return len(block.List) > 0 && ssautil.Is[*ast.ReturnStmt](block.List[len(block.List)-1])
}

func endsWithContinue(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	jump, ok := block.List[len(block.List)-1].(*ast.BranchStmt)
	return ok && jump.Tok == token.CONTINUE
}
