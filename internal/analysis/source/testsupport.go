package source

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

// isTestSupport reports whether the whole file serves tests: it has a test helper, and its own or its package's
// name says so. Importing package testing is not enough, since production code calls testing.Testing.
func (p *Package) isTestSupport(file *File) bool {
	hasTestName := strings.Contains(p.Pass.Pkg.Name(), "test") || strings.Contains(file.BaseName, "test")
	return hasTestName && len(p.ListTestHelpers(file)) > 0
}

// ListTestHelpers returns the ranges of the declarations in file that only a test can use: the structs that hold
// a type of package testing, and the functions whose receiver or one of whose parameters is or holds one.
func (p *Package) ListTestHelpers(file *File) (helpers []ref.Range) {
	ast.Inspect(file.File, func(node ast.Node) bool {
		var inputs []types.Object
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.TypeSpec:
			inputs = append(inputs, p.Pass.TypesInfo.Defs[node.Name])
		case *ast.FuncDecl:
			signature := p.Pass.TypesInfo.Defs[node.Name].(*types.Func).Signature()
			for parameter := range signature.Params().Variables() {
				inputs = append(inputs, parameter)
			}
			if signature.Recv() != nil {
				inputs = append(inputs, signature.Recv())
			}
		}
		if slices.ContainsFunc(inputs, holdsTestingType) {
			helpers = append(helpers, ref.Range{Pos: node.Pos(), End: node.End()})
		}
		return false
	})
	return helpers
}

func holdsTestingType(object types.Object) bool {
	name := typesutil.FindTypeName(object.Type())
	if name == nil {
		return false
	}
	if fields, isStruct := name.Type().Underlying().(*types.Struct); isStruct {
		for field := range fields.Fields() {
			if hasTestingType(field) {
				return true
			}
		}
	}
	return hasTestingType(object)
}

func hasTestingType(object types.Object) bool {
	name := typesutil.FindTypeName(object.Type())
	return name != nil && name.Pkg() != nil && name.Pkg().Path() == "testing"
}
