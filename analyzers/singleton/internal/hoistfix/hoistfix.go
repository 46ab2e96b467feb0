// Package hoistfix suggests the fix for R-RES-CB-X3: move a breaker's construction to a package variable.
//
// All the callers of the function then share the breaker, so the fix is offered only if:
//
//   - The breaker runs one function literal, which depends on no parameter, receiver or mutable state. Otherwise one
//     caller's failing host, invalid input or canceled context would open the breaker for all the others.
//   - The constructor's arguments have the same value during package initialization.
//   - No initializer of a package variable can run the function before the breaker exists.
package hoistfix

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/printer"
	"go/token"
	"go/types"
	"unicode"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// executorByConstructor lists the constructors that neither fail nor have side effects, with the method that runs an operation.
var executorByConstructor = map[string]string{
	"github.com/sony/gobreaker.NewCircuitBreaker":    "Execute",
	"github.com/sony/gobreaker/v2.NewCircuitBreaker": "Execute",
	"github.com/eapache/go-resiliency/breaker.New":   "Run",
}

// Fixer suggests the fixes of one package, with distinct variable names.
type Fixer struct {
	fset          *token.FileSet
	pkg           *types.Package
	info          *types.Info
	reservedNames map[string]bool
}

// NewFixer returns a Fixer for a type-checked package.
func NewFixer(fset *token.FileSet, pkg *types.Package, info *types.Info) *Fixer {
	return &Fixer{fset: fset, pkg: pkg, info: info, reservedNames: map[string]bool{}}
}

// Suggest returns the fix for the constructor whose name starts at position, or nil if none is provably safe.
func (f *Fixer) Suggest(file *ast.File, position token.Pos) *analysis.SuggestedFix {
	name, found := inspector.New([]*ast.File{file}).Root().FindByPos(position, position+1)
	if !found {
		return nil
	}
	call, function := findEnclosing(name, (*ast.CallExpr)(nil)), findEnclosing(name, (*ast.FuncDecl)(nil))
	if !call.Valid() || !function.Valid() {
		return nil
	}
	construction := call.Node().(*ast.CallExpr)
	constructor := typeutil.StaticCallee(f.info, construction)
	if constructor == nil || executorByConstructor[constructor.FullName()] == "" {
		return nil
	}
	operation := f.findOperation(call, function, executorByConstructor[constructor.FullName()])
	if operation == nil || !f.isSelfContained(operation, constructor.Pkg()) ||
		!f.isSelfContained(construction, constructor.Pkg()) || !f.hasConstantArguments(construction) || f.mayRunDuringInitialization() {
		return nil
	}
	return f.buildFix(file, function.Node().(*ast.FuncDecl), construction)
}

// findOperation returns the function literal that the breaker runs, or nil if the breaker has any other use.
func (f *Fixer) findOperation(construction, function inspector.Cursor, executor string) *ast.FuncLit {
	breaker := construction
	if assignment, ok := construction.Parent().Node().(*ast.AssignStmt); ok {
		name, _ := assignment.Lhs[construction.ParentEdgeIndex()].(*ast.Ident)
		uses := f.listUses(function, f.info.Defs[name])
		if len(uses) != 1 {
			return nil
		}
		breaker = uses[0]
	}
	method, isSelected := breaker.Parent().Node().(*ast.SelectorExpr)
	if !isSelected || method.Sel.Name != executor {
		return nil
	}
	call, isCalled := breaker.Parent().Parent().Node().(*ast.CallExpr)
	if !isCalled || call.Fun != method {
		return nil
	}
	literal, _ := call.Args[0].(*ast.FuncLit)
	return literal
}

func (f *Fixer) listUses(function inspector.Cursor, variable types.Object) (uses []inspector.Cursor) {
	for cursor := range function.Preorder((*ast.Ident)(nil)) {
		if variable != nil && f.info.Uses[cursor.Node().(*ast.Ident)] == variable {
			uses = append(uses, cursor)
		}
	}
	return uses
}

func (f *Fixer) buildFix(file *ast.File, function *ast.FuncDecl, construction *ast.CallExpr) *analysis.SuggestedFix {
	var source bytes.Buffer
	if printer.Fprint(&source, f.fset, &printer.CommentedNode{Node: construction, Comments: file.Comments}) != nil {
		return nil
	}
	name := f.reserveName(function)
	start := function.Pos()
	if function.Doc != nil {
		start = function.Doc.Pos()
	}
	return &analysis.SuggestedFix{Message: "Create the breaker once, as " + name, TextEdits: []analysis.TextEdit{
		{Pos: start, End: start, NewText: fmt.Appendf(nil, "var %s = %s\n\n", name, &source)},
		{Pos: construction.Pos(), End: construction.End(), NewText: []byte(name)},
	}}
}

// reserveName returns an unexported name, made from the function's, that no scope of the package declares.
func (f *Fixer) reserveName(function *ast.FuncDecl) string {
	letters := []rune(function.Name.Name + "Breaker")
	letters[0] = unicode.ToLower(letters[0])
	name := string(letters)
	for suffix := 2; f.reservedNames[name] || isDeclaredIn(f.pkg.Scope(), name); suffix++ {
		name = fmt.Sprint(string(letters), suffix)
	}
	f.reservedNames[name] = true
	return name
}

func isDeclaredIn(scope *types.Scope, name string) bool {
	for child := range scope.Children() {
		if isDeclaredIn(child, name) {
			return true
		}
	}
	return scope.Lookup(name) != nil
}

// findEnclosing returns the innermost node of a type around cursor, or an invalid cursor.
func findEnclosing(cursor inspector.Cursor, nodeType ast.Node) inspector.Cursor {
	for enclosing := range cursor.Enclosing(nodeType) {
		return enclosing
	}
	return inspector.Cursor{}
}
