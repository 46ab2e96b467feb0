// Package apidigest hashes all the declarations that an importer of a package can reach.
//
// Export data is not a stable key: its encoding depends on which identical types share a pointer, and that
// depends on the order in which a worker read the imports.
package apidigest

import (
	"go/types"
	"iter"

	"github.com/reslint/reslint/internal/driver/cache"
)

type apiDigest struct {
	cache.Digest
	findDependencyKey func(importPath string) (cache.Key, bool)
	seen              map[*types.TypeName]bool
}

// Compute returns the digest of the API of pkg. findDependencyKey returns, for a third-party package, a key
// that covers all its declarations.
func Compute(pkg *types.Package, findDependencyKey func(importPath string) (cache.Key, bool)) cache.Key {
	d := &apiDigest{findDependencyKey: findDependencyKey, seen: map[*types.TypeName]bool{}}
	d.AddStrings(pkg.Path(), pkg.Name())
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			d.addObject(object)
		}
	}
	return d.Key()
}

func (d *apiDigest) addObject(object types.Object) {
	d.AddStrings(types.ObjectString(object, nil))
	if constant, ok := object.(*types.Const); ok {
		d.AddStrings(constant.Val().Kind().String(), constant.Val().ExactString())
	}
	d.addType(object.Type())
}

// addType adds the declarations that t references.
func (d *apiDigest) addType(t types.Type) {
	switch t := t.(type) {
	case *types.Named:
		d.addTypes(t.TypeArgs().Types())
		if t = t.Origin(); d.addDeclaration(t.Obj(), t.TypeParams()) {
			d.addType(t.Underlying())
			for method := range t.Methods() {
				d.addObject(method)
			}
		}
	case *types.Alias:
		d.addTypes(t.TypeArgs().Types())
		if t = t.Origin(); d.addDeclaration(t.Obj(), t.TypeParams()) {
			d.addType(t.Rhs())
		}
	case *types.Signature:
		d.addConstraints(t.TypeParams())
		d.addType(t.Params())
		d.addType(t.Results())
	case *types.Tuple:
		for variable := range t.Variables() {
			d.addType(variable.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			d.addMember(field)
		}
	case *types.Interface:
		d.addTypes(t.EmbeddedTypes())
		for method := range t.ExplicitMethods() {
			d.addMember(method)
		}
	case *types.Union:
		for term := range t.Terms() {
			d.addType(term.Type())
		}
	case *types.Map:
		d.addType(t.Key())
		d.addType(t.Elem())
	case interface{ Elem() types.Type }:
		d.addType(t.Elem())
	}
}

func (d *apiDigest) addTypes(all iter.Seq[types.Type]) {
	for t := range all {
		d.addType(t)
	}
}

func (d *apiDigest) addConstraints(parameters *types.TypeParamList) {
	for parameter := range parameters.TypeParams() {
		d.addType(parameter.Constraint())
	}
}

// addMember adds the package and type of a field or method. The type's string form omits the package.
func (d *apiDigest) addMember(member types.Object) {
	if member.Pkg() != nil {
		d.AddStrings(member.Pkg().Path())
	}
	d.addType(member.Type())
}

// addDeclaration adds a type's declaration once, and reports whether to visit the types that it references.
// For a third-party package, its key already covers them.
func (d *apiDigest) addDeclaration(name *types.TypeName, parameters *types.TypeParamList) bool {
	if d.seen[name] || name.Pkg() == nil {
		return false
	}
	d.seen[name] = true
	if key, isDependency := d.findDependencyKey(name.Pkg().Path()); isDependency {
		d.AddKeys(key)
		return false
	}
	d.AddStrings(name.Pkg().Name(), types.ObjectString(name, nil))
	d.addConstraints(parameters)
	return true
}
