package contextfix

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// bufferedMembers are the members of an http.Response that stay valid after its context is canceled.
var bufferedMembers = []string{"ContentLength", "Cookies", "Header", "Status", "StatusCode"}

// findBodyReads returns the calls that read the outbound call's response body. isConsumed is false
// if the response, or anything else that depends on the context, may be used after f returns.
func (f *function) findBodyReads(outbound inspector.Cursor, mayReturnResponse bool) (reads []inspector.Cursor, isConsumed bool) {
	signature, isFunction := f.info.TypeOf(outbound.Node().(*ast.CallExpr).Fun).(*types.Signature)
	if !isFunction || signature.Results().Len() != 2 || !f.runsInline(outbound) {
		return nil, false
	}
	if isUnaryRPC(signature) {
		return nil, true
	}
	if types.TypeString(signature.Results().At(0).Type(), nil) != "*net/http.Response" {
		return nil, false
	}
	switch statement := outbound.Parent().Node().(type) {
	case *ast.ReturnStmt:
		return nil, mayReturnResponse
	case *ast.AssignStmt:
		if response := f.getDeclaredVariable(statement.Lhs[0]); response != nil {
			return f.findReadsOfVariable(response, mayReturnResponse)
		}
		return nil, isBlank(statement.Lhs[0])
	}
	return nil, false
}

// isUnaryRPC tells a gRPC method that returns a message from one that returns a stream, which is an interface.
func isUnaryRPC(signature *types.Signature) bool {
	if !signature.Variadic() {
		return false
	}
	options := signature.Params().At(signature.Params().Len() - 1).Type()
	_, returnsPointer := signature.Results().At(0).Type().(*types.Pointer)
	return returnsPointer && types.TypeString(options, nil) == "[]google.golang.org/grpc.CallOption"
}

func (f *function) findReadsOfVariable(response types.Object, mayReturnResponse bool) (reads []inspector.Cursor, isConsumed bool) {
	for _, use := range f.listUses(response) {
		member := getSelectedName(use)
		isCompared := use.ParentEdgeKind() == edge.BinaryExpr_X
		isReturned := use.ParentEdgeKind() == edge.ReturnStmt_Results && use.ParentEdgeIndex() == 0 && f.runsInline(use)
		isClosed := member == "Body" && getSelectedName(use.Parent()) == "Close"
		if isCompared || isClosed || isReturned && mayReturnResponse || slices.Contains(bufferedMembers, member) {
			continue
		}
		if member != "Body" {
			return nil, false
		}
		read := f.findCompleteRead(use.Parent())
		if !read.Valid() || !f.runsInline(read) {
			return nil, false
		}
		reads = append(reads, read)
	}
	return reads, true
}

// findCompleteRead returns the call that reads body and retains no reference to it, or an invalid cursor.
func (f *function) findCompleteRead(body inspector.Cursor) inspector.Cursor {
	consumer := body.Parent()
	switch f.getCalleeName(consumer.Node()) {
	case "io.ReadAll":
		return consumer
	case "encoding/json.NewDecoder", "encoding/xml.NewDecoder":
		if getSelectedName(consumer) == "Decode" && consumer.Parent().ParentEdgeKind() == edge.CallExpr_Fun {
			return consumer.Parent().Parent()
		}
	}
	return inspector.Cursor{}
}
