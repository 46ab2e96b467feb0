package resolve

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// ReferenceKind classifies what a name denotes.
type ReferenceKind uint8

// The kinds of reference.
const (
	UnresolvedReference ReferenceKind = iota
	FunctionReference
	InterfaceMethodReference
	FieldReference
	// GlobalReference is a package-level variable or constant.
	GlobalReference
	LocalReference
	TypeReference
)

// Reference is what an identifier or a selector denotes.
type Reference struct {
	Kind ReferenceKind
	Name string
	// Type is the declared type of a function, method or field.
	Type Type
	// Owner is the type that has the method or field.
	Owner Type
	// Declaration is set for a function, a global or a type; Field for a field; Local for a local.
	Declaration *Declaration
	Field       *ast.Field
	Local       ast.Node
}

// IsCallable reports whether r is a function or a method.
func (r Reference) IsCallable() bool {
	return r.Kind == FunctionReference || r.Kind == InterfaceMethodReference
}

func referToDeclaration(declared *Declaration, name string) Reference {
	if declared == nil {
		return Reference{}
	}
	switch syntax := declared.getHeader().(type) {
	case *ast.FuncDecl:
		return Reference{Kind: FunctionReference, Name: name, Declaration: declared, Type: Type{declared.File, syntax.Type}}
	case *ast.ValueSpec:
		return Reference{Kind: GlobalReference, Name: name, Declaration: declared}
	case *ast.TypeSpec:
		return Reference{Kind: TypeReference, Name: name, Declaration: declared}
	}
	return Reference{}
}

// FindLocalDefinition returns the *ast.Field, *ast.ValueSpec or *ast.AssignStmt that declares name, or nil.
// The parser's resolution is wrong only for the keys of composite literals, which are never looked up.
func FindLocalDefinition(name *ast.Ident) ast.Node {
	object := name.Obj
	if object == nil || object.Kind != ast.Var && object.Kind != ast.Con {
		return nil
	}
	definition, _ := object.Decl.(ast.Node)
	return definition
}

// FindQualifier returns the package that selector is qualified by, or nil.
func (f *File) FindQualifier(selector *ast.SelectorExpr) *Package {
	if qualifier, ok := selector.X.(*ast.Ident); ok && FindLocalDefinition(qualifier) == nil {
		return f.GetImports()[qualifier.Name]
	}
	return nil
}

// ResolveReference returns what expr denotes, if it is an identifier, a selector or an instantiation of one.
func (f *File) ResolveReference(expr ast.Expr) Reference {
	switch expr := expr.(type) {
	case *ast.Ident:
		if definition := FindLocalDefinition(expr); definition != nil {
			return Reference{Kind: LocalReference, Name: expr.Name, Local: definition}
		}
		return referToDeclaration(f.FindObject(expr.Name), expr.Name)
	case *ast.SelectorExpr:
		if imported := f.FindQualifier(expr); imported != nil {
			return referToDeclaration(imported.FindObject(expr.Sel.Name), expr.Sel.Name)
		}
		return FindMember(f.ResolveType(expr.X), expr.Sel.Name)
	case *ast.ParenExpr, *ast.StarExpr, *ast.IndexExpr, *ast.IndexListExpr:
		if generic := f.ResolveReference(Type{f, expr}.StripIndirection().Expr); generic.Kind == FunctionReference || generic.Kind == TypeReference {
			return generic
		}
	}
	return Reference{}
}

// ResolveType returns the static type of expr. It does not distinguish a pointer from the type that it points to.
func (f *File) ResolveType(expr ast.Expr) Type { return f.resolveTupleType(expr, 0) }

// resolveTupleType returns the type of the value at index among those of expr.
func (f *File) resolveTupleType(expr ast.Expr, index int) Type {
	switch expr := expr.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return f.resolveReferenceType(expr, f.ResolveReference(expr))
	case *ast.CallExpr:
		return f.resolveResultType(expr, index)
	case *ast.UnaryExpr:
		if expr.Op == token.ARROW || expr.Op == token.RANGE {
			return f.resolveElementType(expr, index)
		}
		return f.ResolveType(expr.X)
	}
	if index > 0 {
		return Type{}
	}
	switch expr := expr.(type) {
	case *ast.CompositeLit:
		return Type{f, expr.Type}
	case *ast.FuncLit:
		return Type{f, expr.Type}
	case *ast.ParenExpr:
		return f.ResolveType(expr.X)
	case *ast.StarExpr:
		return f.ResolveType(expr.X)
	case *ast.SliceExpr:
		return f.ResolveType(expr.X)
	case *ast.IndexExpr:
		operand := f.ResolveType(expr.X)
		if _, isGenericFunction := operand.Expr.(*ast.FuncType); isGenericFunction {
			return operand
		}
		return operand.GetElement()
	case *ast.IndexListExpr:
		return f.ResolveType(expr.X)
	case *ast.TypeAssertExpr:
		if expr.Type == nil { // the variable of a type switch
			return f.ResolveType(expr.X)
		}
		return Type{f, expr.Type}
	}
	return Type{}
}

// resolveElementType returns the type at index of a receive operation or a range clause.
func (f *File) resolveElementType(operation *ast.UnaryExpr, index int) Type {
	container := f.ResolveType(operation.X)
	if _, isChannel := container.GetUnderlying().Expr.(*ast.ChanType); isChannel == (index == 0) {
		return container.GetElement()
	}
	return Type{}
}

func (f *File) resolveReferenceType(expr ast.Expr, target Reference) Type {
	switch target.Kind {
	case TypeReference:
		return Type{f, expr}
	case LocalReference:
		return f.resolveVariableType(target.Local, target.Name)
	case GlobalReference:
		return target.Declaration.File.resolveVariableType(target.Declaration.GetSyntax(), target.Name)
	default:
		return target.Type
	}
}

func (f *File) resolveVariableType(definition ast.Node, name string) Type {
	if field, ok := definition.(*ast.Field); ok {
		return Type{f, field.Type}
	}
	if spec, ok := definition.(*ast.ValueSpec); ok && spec.Type != nil {
		return Type{f, spec.Type}
	}
	return f.resolveTupleType(FindInitializer(definition, name))
}

// FindInitializer returns the expression that definition assigns to name, or nil, and the index of the assigned
// value among those of the expression.
func FindInitializer(definition ast.Node, name string) (value ast.Expr, tupleIndex int) {
	switch definition := definition.(type) {
	case *ast.ValueSpec:
		return SelectValue(definition.Values, slices.IndexFunc(definition.Names, func(declared *ast.Ident) bool { return declared.Name == name }))
	case *ast.AssignStmt:
		return SelectValue(definition.Rhs, slices.IndexFunc(definition.Lhs, func(target ast.Expr) bool { return IsIdentifier(target, name) }))
	}
	return nil, 0
}

// SelectValue returns the expression among the right-hand sides values that is assigned to the target at index.
func SelectValue(values []ast.Expr, index int) (value ast.Expr, tupleIndex int) {
	switch {
	case index < 0:
	case len(values) == 1:
		return values[0], index
	case index < len(values):
		return values[index], 0
	}
	return nil, 0
}

// IsIdentifier reports whether expr is the identifier name.
func IsIdentifier(expr ast.Expr, name string) bool {
	identifier, ok := expr.(*ast.Ident)
	return ok && identifier.Name == name
}

func (f *File) resolveResultType(call *ast.CallExpr, index int) Type {
	callee := f.ResolveReference(call.Fun)
	calleeType := Type{}
	switch {
	case callee.Kind == TypeReference:
		return Type{f, call.Fun}
	case callee.Kind != UnresolvedReference:
		calleeType = f.resolveReferenceType(call.Fun, callee)
	case len(call.Args) > 0 && (IsIdentifier(call.Fun, "new") || IsIdentifier(call.Fun, "make")):
		return Type{f, call.Args[0]}
	case len(call.Args) > 0 && IsIdentifier(call.Fun, "append"):
		return f.ResolveType(call.Args[0])
	default:
		// Resolving a selector a second time would take exponential time on a chain of method calls.
		if _, isSelector := call.Fun.(*ast.SelectorExpr); !isSelector {
			calleeType = f.ResolveType(call.Fun)
		}
	}
	if function, _ := calleeType.GetSignature(); index < len(function.Results) {
		return function.Results[index]
	}
	return Type{}
}

// resolveLiteral returns the literal that expr is or, as a named constant, stands for, or nil.
func (f *File) resolveLiteral(expr ast.Expr) *ast.BasicLit {
	for range maxTypeDepth {
		var declared *Declaration
		var name string
		switch current := expr.(type) {
		case *ast.BasicLit:
			return current
		case *ast.Ident:
			if definition := FindLocalDefinition(current); definition != nil {
				if current.Obj.Kind != ast.Con {
					return nil
				}
				expr, _ = FindInitializer(definition, current.Name)
				continue
			}
			declared, name = f.FindObject(current.Name), current.Name
		case *ast.SelectorExpr:
			if imported := f.FindQualifier(current); imported != nil {
				declared, name = imported.FindObject(current.Sel.Name), current.Sel.Name
			}
		}
		if declared == nil || declared.Keyword != "const" {
			return nil
		}
		f = declared.File
		expr, _ = FindInitializer(declared.GetSyntax(), name)
	}
	return nil
}

// ResolveString returns the value of the string constant expr, or "".
func (f *File) ResolveString(expr ast.Expr) string {
	if literal := f.resolveLiteral(expr); literal != nil && literal.Kind == token.STRING {
		text, _ := strconv.Unquote(literal.Value)
		return text
	}
	return ""
}

// ResolveInteger returns the value of expr, and whether it is an integer constant.
func (f *File) ResolveInteger(expr ast.Expr) (int, bool) {
	literal := f.resolveLiteral(expr)
	if literal == nil {
		return 0, false
	}
	value, err := strconv.Atoi(literal.Value)
	return value, err == nil
}
