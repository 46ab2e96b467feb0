package infer

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/infer/resolve"
	"github.com/reslint/reslint/internal/catalog"
)

type nodeKind uint8

const (
	// bodyNode is a call of a declared function.
	bodyNode nodeKind = iota
	// resultNode is a call of a function value that a declared function returns.
	resultNode
	// dispatchNode is a call of an interface method.
	dispatchNode
	// fieldNode and globalNode are calls of the function values that a field or a package-level variable holds.
	fieldNode
	globalNode
	// receiverNode is a call of a method's receiver, whose type is a named function type.
	receiverNode
)

// node is a vertex of the call graph.
type node struct {
	kind nodeKind
	// name is that of the interface method, field or variable.
	name        string
	declaration *resolve.Declaration
	// owner is the interface or struct type literal that has the member name.
	owner resolve.Type
	field *ast.Field
}

// getFile returns the file that declares the function, variable or member.
func (n node) getFile() *resolve.File {
	if n.declaration != nil {
		return n.declaration.File
	}
	return n.owner.File
}

// edge is a call of a node, or else a network operation.
type edge struct {
	callee    node
	operation operation
	// loop is the innermost retry loop around the call, or nil.
	loop *retryLoop
	// library contains the operation.
	library *library
}

// summary holds the direct calls of a node.
type summary struct {
	edges []edge
	// methods and services are the HTTP methods and the gRPC services that its code passes on as constants.
	methods, services []string
}

func (e *Engine) summarizeBody(declared *resolve.Declaration) *summary {
	result := new(summary)
	if function, ok := declared.GetSyntax().(*ast.FuncDecl); ok {
		e.newCollector(declared, result).visitBody(function.Body)
	}
	return result
}

// collector adds the calls in a part of one declaration to a summary.
type collector struct {
	*summary
	engine      *Engine
	declaration *resolve.Declaration
	file        *resolve.File
	loop        *retryLoop
	// isArgument is set while a function value is visited that is passed, and not called.
	isArgument bool
	visited    map[visitKey]bool
}

// visitKey identifies a function literal or a local variable, with the collector's state when it was visited.
type visitKey struct {
	definition ast.Node
	name       string
	loop       *retryLoop
	isArgument bool
}

// markVisited reports whether this is the first visit of definition in the current state.
func (c *collector) markVisited(definition ast.Node, name string) bool {
	key := visitKey{definition, name, c.loop, c.isArgument}
	isFirst := !c.visited[key]
	c.visited[key] = true
	return isFirst
}

func (e *Engine) newCollector(declared *resolve.Declaration, output *summary) *collector {
	return &collector{summary: output, engine: e, declaration: declared, file: declared.File, visited: map[visitKey]bool{}}
}

func (c *collector) addCall(callee node) {
	c.edges = append(c.edges, edge{callee: callee, loop: c.loop})
}

func (c *collector) addOperation(kind operation) {
	c.edges = append(c.edges, edge{operation: kind, loop: c.loop, library: c.engine.getLibrary(c.file)})
}

// visitBody collects the calls that the caller of body waits for.
func (c *collector) visitBody(body *ast.BlockStmt) {
	if body == nil {
		return
	}
	ast.Inspect(body, func(syntax ast.Node) bool {
		switch syntax := syntax.(type) {
		case *ast.FuncLit:
			return false // visitCallee visits it if it is called or passed
		case *ast.GoStmt:
			return waitsAfter(c.declaration.GetSyntax(), syntax.End()) || returnsLazyResult(c.declaration)
		case *ast.ForStmt, *ast.RangeStmt:
			if loop := c.classifyLoop(syntax); loop != nil {
				inner := *c
				inner.loop = loop
				inner.visitBody(loop.body)
				return false
			}
		case *ast.SendStmt:
			c.addQueuedWrite()
		case *ast.CallExpr:
			c.visitCall(syntax)
		case *ast.KeyValueExpr:
			c.visitConstant(syntax.Value)
		case *ast.AssignStmt:
			c.visitConstant(syntax.Rhs[0])
		case *ast.ValueSpec:
			for _, value := range syntax.Values {
				c.visitConstant(value)
			}
		}
		return true
	})
}

// waitsAfter reports whether function receives from a channel or calls a Wait method after position.
func waitsAfter(function ast.Node, position token.Pos) bool {
	for syntax := range ast.Preorder(function) {
		if syntax.Pos() < position {
			continue
		}
		if unary, ok := syntax.(*ast.UnaryExpr); ok && unary.Op == token.ARROW {
			return true
		}
		if selector, ok := syntax.(*ast.SelectorExpr); ok && selector.Sel.Name == "Wait" {
			return true
		}
	}
	return false
}

// addQueuedWrite records a channel send or a buffered write, in a package that opens its own connections.
func (c *collector) addQueuedWrite() {
	if mentionsNetSymbol(c.file.Package, "net.Dial") {
		c.addOperation(queuedWrite)
	}
}

func (c *collector) visitCall(call *ast.CallExpr) {
	target := c.file.ResolveReference(call.Fun)
	if target.Kind == resolve.TypeReference {
		return
	}
	c.visitReference(call.Fun, target)
	if target.Kind == resolve.UnresolvedReference {
		switch name := c.qualifyUnreadCallee(call.Fun); {
		case deferredCallbacks[name]:
			return
		case strings.HasPrefix(name, "bufio.Writer."):
			c.addQueuedWrite()
		}
	}
	for _, argument := range call.Args {
		c.visitConstant(argument)
		if c.isFunctionValue(argument) {
			passed := *c
			passed.isArgument = true
			passed.visitCallee(argument)
		}
	}
}

// qualifyUnreadCallee returns "path.Function" or "path.Type.Method" for a callee in a package that is not read.
func (c *collector) qualifyUnreadCallee(callee ast.Expr) string {
	selector, ok := callee.(*ast.SelectorExpr)
	if !ok {
		_, builtin := resolve.Type{File: c.file, Expr: callee}.GetName()
		return builtin
	}
	if imported := c.file.FindQualifier(selector); imported != nil {
		return imported.Path + "." + selector.Sel.Name
	}
	path, name := c.file.ResolveType(selector.X).GetName()
	return path + "." + name + "." + selector.Sel.Name
}

// isFunctionValue reports whether expr is a function that its recipient may call before it returns.
func (c *collector) isFunctionValue(expr ast.Expr) bool {
	switch expr.(type) {
	case *ast.FuncLit, *ast.Ident, *ast.SelectorExpr:
		valueType := c.file.ResolveType(expr).GetUnderlying()
		_, isFunction := valueType.Expr.(*ast.FuncType)
		return isFunction && !isHandler(valueType)
	}
	return false
}

func isHandler(t resolve.Type) bool {
	function, _ := t.GetSignature()
	return len(function.Params) > 0 && isResponseWriter(function.Params[0])
}

// visitConstant records expr if it is an HTTP method or the full name of a gRPC method.
func (c *collector) visitConstant(expr ast.Expr) {
	text := c.file.ResolveString(expr)
	if slices.Contains(catalog.HTTPMethods, text) {
		c.methods = append(c.methods, text)
	} else if match := grpcMethodPattern.FindStringSubmatch(text); match != nil {
		c.services = append(c.services, match[1])
	}
}

// visitCallee collects what runs when the function value expr, or an element of the container expr, is called.
func (c *collector) visitCallee(expr ast.Expr) { c.visitReference(expr, c.file.ResolveReference(expr)) }

// visitReference is visitCallee for an expr that denotes target.
func (c *collector) visitReference(expr ast.Expr, target resolve.Reference) {
	if kind := classifyOperation(target); kind != noOperation {
		c.addOperation(kind)
		if method := getFixedMethod(target); method != "" {
			c.methods = append(c.methods, method)
		}
		return
	}
	switch target.Kind {
	case resolve.UnresolvedReference:
		c.visitUnnamedCallee(expr)
	case resolve.LocalReference:
		c.visitLocal(target)
	default:
		if callee, ok := newNode(target); ok && c.engine.getLibrary(callee.getFile()).isSearchable() {
			c.addCall(callee)
		}
	}
}

// newNode returns the node for a call of target, and whether such a call is followed.
func newNode(target resolve.Reference) (node, bool) {
	if isCredentials(target.Owner) {
		return node{}, false
	}
	switch target.Kind {
	case resolve.FunctionReference:
		return node{kind: bodyNode, declaration: target.Declaration}, true
	case resolve.GlobalReference:
		return node{kind: globalNode, name: target.Name, declaration: target.Declaration}, true
	case resolve.FieldReference:
		return node{kind: fieldNode, name: target.Name, owner: target.Owner.GetUnderlying(), field: target.Field}, true
	case resolve.InterfaceMethodReference:
		// Accessors such as String or DeepCopy have the most implementations, and cannot report a failed send.
		return node{kind: dispatchNode, name: target.Name, owner: target.Owner.GetUnderlying()}, canReportFailure(target)
	default:
		return node{}, false
	}
}

func (c *collector) visitUnnamedCallee(expr ast.Expr) {
	switch expr := expr.(type) {
	case *ast.FuncLit:
		if !c.visited[visitKey{definition: expr}] {
			c.visited[visitKey{definition: expr}] = true
			literal := *c
			literal.isArgument = false
			literal.visitBody(expr.Body)
		}
	case *ast.CallExpr:
		// The result of a conversion, of append or of a decorator runs the functions among the arguments.
		// A function that a factory made and that is only passed on is usually configuration for later calls.
		if factory := c.file.ResolveReference(expr.Fun); !c.isArgument && factory.Kind == resolve.FunctionReference && c.engine.getLibrary(factory.Declaration.File).isSearchable() {
			c.addCall(node{kind: resultNode, declaration: factory.Declaration})
		}
		for _, argument := range expr.Args {
			if resolve.IsIdentifier(expr.Fun, "append") || c.isFunctionValue(argument) {
				c.visitCallee(argument)
			}
		}
	case *ast.CompositeLit:
		for _, element := range expr.Elts {
			c.visitCallee(element)
		}
	case *ast.KeyValueExpr:
		c.visitCallee(expr.Value)
	case *ast.ParenExpr:
		c.visitCallee(expr.X)
	case *ast.StarExpr:
		c.visitCallee(expr.X)
	case *ast.UnaryExpr:
		c.visitCallee(expr.X)
	case *ast.IndexExpr:
		c.visitCallee(expr.X)
	case *ast.SliceExpr:
		c.visitCallee(expr.X)
	}
}

// visitLocal visits every value that is assigned to the local variable. A parameter has none, because its
// arguments count as called where they are passed.
func (c *collector) visitLocal(variable resolve.Reference) {
	if !c.markVisited(variable.Local, variable.Name) {
		return
	}
	root := c.declaration.GetSyntax()
	if function, ok := root.(*ast.FuncDecl); ok && function.Recv != nil && variable.Local == function.Recv.List[0] {
		if receiverType := c.file.FindObject(c.declaration.Receiver); receiverType != nil {
			c.addCall(node{kind: receiverNode, name: c.declaration.Receiver, declaration: receiverType})
		}
		return
	}
	if value, _ := resolve.FindInitializer(variable.Local, variable.Name); value != nil {
		c.visitCallee(value)
	}
	for target, value := range listAssignments(root) {
		if name, ok := target.(*ast.Ident); ok && name.Name == variable.Name && resolve.FindLocalDefinition(name) == variable.Local {
			c.visitCallee(value)
		}
	}
}

// visitResults visits the function values that the declared function returns.
func (c *collector) visitResults() {
	ast.Inspect(c.declaration.GetSyntax(), func(syntax ast.Node) bool {
		if statement, ok := syntax.(*ast.ReturnStmt); ok {
			for _, result := range statement.Results {
				c.visitCallee(result)
			}
		}
		_, isNestedFunction := syntax.(*ast.FuncLit)
		return !isNestedFunction
	})
}
