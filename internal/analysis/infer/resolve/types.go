package resolve

import (
	"go/ast"
	"iter"
)

// maxTypeDepth ends the traversal of invalid, cyclic type declarations, and of embedding through pointers.
const maxTypeDepth = 8

// Type is a type as written in a file. The zero value is an unknown type.
type Type struct {
	File *File
	Expr ast.Expr
}

func (t Type) with(expr ast.Expr) Type { return Type{t.File, expr} }

// StripIndirection removes the pointers, parentheses and type arguments around a type.
func (t Type) StripIndirection() Type {
	for {
		switch expr := t.Expr.(type) {
		case *ast.StarExpr:
			t.Expr = expr.X
		case *ast.ParenExpr:
			t.Expr = expr.X
		case *ast.IndexExpr:
			t.Expr = expr.X
		case *ast.IndexListExpr:
			t.Expr = expr.X
		default:
			return t
		}
	}
}

// GetName returns the import path and the name with which t, or the type that it points to, is written. It
// reads no other package.
func (t Type) GetName() (path, name string) {
	switch expr := t.StripIndirection().Expr.(type) {
	case *ast.Ident:
		return t.File.Package.Path, expr.Name
	case *ast.SelectorExpr:
		if imported := t.File.FindQualifier(expr); imported != nil {
			return imported.Path, expr.Sel.Name
		}
	}
	return "", ""
}

// IsNamed reports whether t is written as the type name of the package at path.
func (t Type) IsNamed(path, name string) bool {
	actualPath, actualName := t.GetName()
	return actualName == name && actualPath == path
}

// IsError reports whether t is the predeclared error.
func (t Type) IsError() bool {
	name, ok := t.Expr.(*ast.Ident)
	return ok && name.Name == "error"
}

// FindDeclaration returns the declaration of the named type t, following aliases, or nil.
func (t Type) FindDeclaration() *Declaration {
	for range maxTypeDepth {
		var declared *Declaration
		switch expr := t.StripIndirection().Expr.(type) {
		case *ast.Ident:
			declared = t.File.FindObject(expr.Name)
		case *ast.SelectorExpr:
			if imported := t.File.FindQualifier(expr); imported != nil {
				declared = imported.FindObject(expr.Sel.Name)
			}
		}
		if declared == nil || declared.Keyword != "type" {
			return nil
		}
		spec, ok := declared.GetSyntax().(*ast.TypeSpec)
		if !ok {
			return nil
		}
		t = Type{declared.File, spec.Type}
		if !spec.Assign.IsValid() {
			return declared
		}
		if _, name := t.GetName(); name == "" {
			return declared
		}
	}
	return nil
}

// GetUnderlying returns the type literal that defines t, or the type that t points to.
func (t Type) GetUnderlying() Type {
	for range maxTypeDepth {
		declared := t.FindDeclaration()
		if declared == nil {
			break
		}
		t = Type{declared.File, declared.GetSyntax().(*ast.TypeSpec).Type}
	}
	return t.StripIndirection()
}

// GetElement returns the element type of a slice, array, map, channel or variadic parameter.
func (t Type) GetElement() Type {
	switch container := t.GetUnderlying(); expr := container.Expr.(type) {
	case *ast.ArrayType:
		return container.with(expr.Elt)
	case *ast.Ellipsis:
		return container.with(expr.Elt)
	case *ast.MapType:
		return container.with(expr.Value)
	case *ast.ChanType:
		return container.with(expr.Value)
	}
	return Type{}
}

// Signature holds the types of a function's parameters and results.
type Signature struct{ Params, Results []Type }

// GetSignature returns the signature of t, and whether t is a function type.
func (t Type) GetSignature() (Signature, bool) {
	underlying := t.GetUnderlying()
	function, ok := underlying.Expr.(*ast.FuncType)
	if !ok {
		return Signature{}, false
	}
	return Signature{underlying.listTypes(function.Params), underlying.listTypes(function.Results)}, true
}

func (t Type) listTypes(fields *ast.FieldList) (list []Type) {
	if fields == nil {
		return nil
	}
	for _, field := range fields.List {
		for range max(1, len(field.Names)) {
			list = append(list, t.with(field.Type))
		}
	}
	return list
}

// Member is a field of a struct, or a method or embedded type of an interface.
type Member struct {
	Name       string
	Type       Type
	Syntax     *ast.Field
	IsEmbedded bool
}

// ListMembers yields the members that the struct or interface type t declares itself.
func (t Type) ListMembers() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		var fields []*ast.Field
		underlying := t.GetUnderlying()
		switch expr := underlying.Expr.(type) {
		case *ast.StructType:
			fields = expr.Fields.List
		case *ast.InterfaceType:
			fields = expr.Methods.List
		}
		for _, field := range fields {
			fieldType := underlying.with(field.Type)
			if len(field.Names) == 0 {
				if _, name := fieldType.GetName(); !yield(Member{name, fieldType, field, true}) {
					return
				}
			}
			for _, name := range field.Names {
				if !yield(Member{name.Name, fieldType, field, false}) {
					return
				}
			}
		}
	}
}

// ListInterfaceMethods returns the methods of the interface t, including those of embedded interfaces.
func (t Type) ListInterfaceMethods() []Member { return t.appendInterfaceMethods(nil, maxTypeDepth) }

func (t Type) appendInterfaceMethods(methods []Member, depth int) []Member {
	for method := range t.ListMembers() {
		if !method.IsEmbedded {
			methods = append(methods, method)
		} else if depth > 0 && method.Type.IsInterface() {
			methods = method.Type.appendInterfaceMethods(methods, depth-1)
		}
	}
	return methods
}

// IsInterface reports whether t is an interface type.
func (t Type) IsInterface() bool {
	_, ok := t.GetUnderlying().Expr.(*ast.InterfaceType)
	return ok
}

// FindMember returns the field or method name of owner, including a promoted one.
func FindMember(owner Type, name string) Reference {
	// dispatchType is the outermost interface on the embedding path, which the dynamic type implements.
	type candidate struct{ typ, dispatchType Type }
	level := []candidate{{typ: owner}}
	for depth := 0; depth < maxTypeDepth && len(level) > 0; depth++ {
		var nextLevel []candidate
		for _, current := range level {
			if declared := current.typ.FindDeclaration(); declared != nil {
				if method := declared.File.Package.getIndex().methods[methodKey{declared.Names[0], name}]; method != nil {
					found := referToDeclaration(method, name)
					found.Owner = current.typ
					return found
				}
			}
			isInterface := current.typ.IsInterface()
			if isInterface && current.dispatchType.Expr == nil {
				current.dispatchType = current.typ
			}
			for member := range current.typ.ListMembers() {
				switch {
				case member.Name == name && !isInterface:
					return Reference{Kind: FieldReference, Name: name, Type: member.Type, Owner: current.typ, Field: member.Syntax}
				case member.IsEmbedded:
					nextLevel = append(nextLevel, candidate{member.Type, current.dispatchType})
				case member.Name == name:
					return Reference{Kind: InterfaceMethodReference, Name: name, Type: member.Type, Owner: current.dispatchType}
				}
			}
		}
		level = nextLevel
	}
	return Reference{}
}
