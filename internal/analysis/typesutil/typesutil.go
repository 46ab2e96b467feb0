// Package typesutil holds stateless predicates and accessors on go/types values.
//
// They look through aliases and one level of pointer, and identify a generic type by its origin.
package typesutil

import (
	"go/types"
	"slices"

	"github.com/reslint/reslint/internal/catalog"
)

var errorType = types.Universe.Lookup("error").Type()

// Deref returns the pointee of a pointer type, and any other type unchanged.
func Deref(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// StripSlice returns the element type of a slice type, and any other type unchanged.
func StripSlice(t types.Type) types.Type {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		return slice.Elem()
	}
	return t
}

// FindTypeName returns the declaration of a named type or a pointer to one, or nil.
func FindTypeName(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(Deref(t)).(*types.Named); ok && named.Obj().Pkg() != nil {
		return named.Origin().Obj()
	}
	return nil
}

// IsNamed reports whether t is the type name of the package importPath, or a pointer to it.
func IsNamed(t types.Type, importPath, name string) bool {
	declared := FindTypeName(t)
	return declared != nil && declared.Name() == name && declared.Pkg().Path() == importPath
}

// IsContext reports whether t is context.Context.
func IsContext(t types.Type) bool { return IsNamed(t, "context", "Context") }

// IsRequest reports whether t is http.Request.
func IsRequest(t types.Type) bool { return IsNamed(t, "net/http", "Request") }

// IsResponse reports whether t is http.Response.
func IsResponse(t types.Type) bool { return IsNamed(t, "net/http", "Response") }

// IsHTTPClient reports whether t is http.Client.
func IsHTTPClient(t types.Type) bool { return IsNamed(t, "net/http", "Client") }

// IsHeader reports whether t is http.Header.
func IsHeader(t types.Type) bool { return IsNamed(t, "net/http", "Header") }

// IsDuration reports whether t is time.Duration.
func IsDuration(t types.Type) bool { return IsNamed(t, "time", "Duration") }

// IsTime reports whether t is time.Time.
func IsTime(t types.Type) bool { return IsNamed(t, "time", "Time") }

// IsError reports whether t is the predeclared error.
func IsError(t types.Type) bool { return types.Identical(t, errorType) }

// IsBasic reports whether the underlying type of t is a basic type with any of the properties in info.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// HasUnderlying reports whether the underlying type of t is a T.
func HasUnderlying[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

// IsFunc reports whether t is a function type.
func IsFunc(t types.Type) bool { return HasUnderlying[*types.Signature](t) }

// IsPointer reports whether t is a pointer type.
func IsPointer(t types.Type) bool { return HasUnderlying[*types.Pointer](t) }

// IsScalar reports whether a value of type t cannot hold a client or a policy.
func IsScalar(t types.Type) bool {
	t = StripSlice(t)
	return HasUnderlying[*types.Basic](Deref(t)) || IsContext(t) || IsError(t) || IsNamed(t, "net/url", "URL")
}

// IsReader reports whether t has the Read method of io.Reader.
func IsReader(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, "Read")
	read, ok := method.(*types.Func)
	return ok && read.Signature().Params().Len() == 1 && read.Signature().Results().Len() == 2
}

// IsLibraryType reports whether t is declared in a package that the catalog describes.
func IsLibraryType(t types.Type) bool {
	declared := FindTypeName(t)
	return declared != nil && catalog.HasLibrary(declared.Pkg().Path())
}

// HasMethods reports whether t is a named type that declares methods.
func HasMethods(t types.Type) bool {
	named, ok := types.Unalias(Deref(t)).(*types.Named)
	return ok && named.NumMethods() > 0
}

// LookupTypeSpec returns the catalog entry of a named type or a pointer to one, and its key.
func LookupTypeSpec(t types.Type) (*catalog.SymbolSpec, string) {
	if declared := FindTypeName(t); declared != nil {
		return catalog.Lookup(declared.Pkg().Path(), "", declared.Name())
	}
	return nil, ""
}

// ListFields lists the fields of a struct or a pointer to one.
func ListFields(t types.Type) []*types.Var {
	if fields, ok := Deref(t).Underlying().(*types.Struct); ok {
		return slices.Collect(fields.Fields())
	}
	return nil
}

// ListMethods lists the methods of an interface, or those that a named type declares.
func ListMethods(t types.Type) []*types.Func {
	if methods, ok := t.Underlying().(*types.Interface); ok {
		return slices.Collect(methods.Methods())
	}
	if named, ok := t.(*types.Named); ok {
		return slices.Collect(named.Methods())
	}
	return nil
}

// ListTypes lists the types that pkg declares, without aliases.
func ListTypes(pkg *types.Package) []*types.TypeName {
	var declarations []*types.TypeName
	for _, name := range pkg.Scope().Names() {
		if declared, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && !declared.IsAlias() {
			declarations = append(declarations, declared)
		}
	}
	return declarations
}

// ReturnsError reports whether the last result of signature is an error.
func ReturnsError(signature *types.Signature) bool {
	results := signature.Results()
	return results.Len() > 0 && IsError(results.At(results.Len()-1).Type())
}

// HasRoundTripSignature reports whether signature is that of Do and RoundTrip.
func HasRoundTripSignature(signature *types.Signature) bool {
	return signature.Params().Len() == 1 && IsRequest(signature.Params().At(0).Type()) &&
		signature.Results().Len() == 2 && IsResponse(signature.Results().At(0).Type())
}

// FindReceiver returns the declaration of a method's receiver type, or nil.
func FindReceiver(signature *types.Signature) *types.TypeName {
	if signature.Recv() == nil {
		return nil
	}
	return FindTypeName(signature.Recv().Type())
}

// HasParam reports whether matches is true for the type of some parameter of signature.
func HasParam(signature *types.Signature, matches func(types.Type) bool) bool {
	for param := range signature.Params().Variables() {
		if matches(param.Type()) {
			return true
		}
	}
	return false
}

// HasParamOfKind reports whether the catalog gives kind to the type of some parameter of signature.
func HasParamOfKind(signature *types.Signature, kind catalog.SymbolKind) bool {
	return HasParam(signature, func(t types.Type) bool {
		spec, _ := LookupTypeSpec(t)
		return spec.Is(kind)
	})
}

// GetPackagePath returns the import path of the package that declares object, or "" for a predeclared one.
func GetPackagePath(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

// FormatType prints t as code in the package from would. With nil, every name is qualified.
func FormatType(t types.Type, from *types.Package) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == from {
			return ""
		}
		return pkg.Name()
	})
}
