package contextfix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

var (
	nonBlockingPackages  = []string{"context", "errors", "log", "log/slog", "net/url", "strconv"}
	nonBlockingFunctions = []string{
		"bytes.NewBuffer", "bytes.NewBufferString", "bytes.NewReader", "strings.Join", "strings.NewReader",
		"encoding/json.Marshal", "encoding/json.NewDecoder", "encoding/xml.Marshal", "encoding/xml.NewDecoder",
		"fmt.Errorf", "fmt.Sprint", "fmt.Sprintf", "(io.Closer).Close",
		"net/http.NewRequest", "net/http.NewRequestWithContext", "(net/http.Header).Add", "(net/http.Header).Get", "(net/http.Header).Set",
		"(*net/http.Request).AddCookie", "(*net/http.Request).Context", "(*net/http.Request).SetBasicAuth",
		runtimePackage + ".CheckStatus",
	}
)

// mayBlock reports whether anything other than the operations can take time between start and the last of them.
// The timeout would then expire for a reason that the request has no part in.
func (f *function) mayBlock(start token.Pos, operations []inspector.Cursor) bool {
	end := start
	for _, operation := range operations {
		end = max(end, operation.Node().End())
	}
	for cursor := range f.cursor.Preorder() {
		isInRange := start <= cursor.Node().Pos() && cursor.Node().Pos() < end
		if isInRange && findEnclosingFunction(cursor) == f.cursor && !slices.Contains(operations, cursor) && f.isBlocking(cursor) {
			return true
		}
	}
	return false
}

func (f *function) isBlocking(cursor inspector.Cursor) bool {
	switch node := cursor.Node().(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.LabeledStmt, *ast.SelectStmt, *ast.SendStmt:
		return true
	case *ast.UnaryExpr:
		return node.Op == token.ARROW
	case *ast.CallExpr:
		_, isDeferred := cursor.Parent().Node().(*ast.DeferStmt)
		return !isDeferred && !f.isNonBlockingCall(node)
	}
	return false
}

func (f *function) isNonBlockingCall(call *ast.CallExpr) bool {
	if operand := f.info.Types[call.Fun]; operand.IsType() || operand.IsBuiltin() {
		return true
	}
	callee, isDeclared := typeutil.Callee(f.info, call).(*types.Func)
	return isDeclared && callee.Pkg() != nil &&
		(slices.Contains(nonBlockingPackages, callee.Pkg().Path()) || slices.Contains(nonBlockingFunctions, callee.FullName()))
}
