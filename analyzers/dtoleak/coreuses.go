package dtoleak

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/rule"
)

// coreChecker reports the first use of a generated type in each declaration and struct field of a core package.
type coreChecker struct {
	pass *rule.Pass
	code *model.Code
	// leakPositions holds the names of the members that R-RES-OAS-X3 reports.
	leakPositions map[token.Pos]bool
}

func newCoreChecker(pass *rule.Pass, code *model.Code) *coreChecker {
	checker := &coreChecker{pass: pass, code: code, leakPositions: map[token.Pos]bool{}}
	for _, found := range findLeaks(pass.Package, code) {
		checker.leakPositions[found.member.Pos()] = true
	}
	return checker
}

func (c *coreChecker) checkDeclaration(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if !c.leakPositions[decl.Name.Pos()] {
			c.reportFirstUse(decl.Name, decl)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			c.checkSpec(spec)
		}
	}
}

func (c *coreChecker) checkSpec(spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		c.reportFirstUse(spec.Names[0], spec)
	case *ast.TypeSpec:
		structType, isStruct := spec.Type.(*ast.StructType)
		if !isStruct {
			c.reportFirstUse(spec.Name, spec)
			return
		}
		for _, field := range structType.Fields.List {
			c.reportFirstUse(spec.Name, field)
		}
	}
}

func (c *coreChecker) reportFirstUse(declarationName *ast.Ident, root ast.Node) {
	isReported := false
	ast.Inspect(root, func(node ast.Node) bool {
		if isReported {
			return false
		}
		switch node := node.(type) {
		case *ast.Field:
			return len(node.Names) == 0 || !c.leakPositions[node.Names[0].Pos()]
		case *ast.Ident:
			used := c.code.Source.Pass.TypesInfo.Uses[node]
			if isReported = !c.leakPositions[node.Pos()] && c.isGeneratedObject(used); isReported {
				c.pass.WithCause(used.Pkg().Path(), used.Name()).Reportf(ref.Range{Pos: node.Pos(), End: node.End()},
					"%s in the core uses the generated %s.%s, so the domain changes with the provider's schema; "+
						"declare a domain type and map to it in the adapter",
					declarationName.Name, used.Pkg().Name(), used.Name())
			}
		}
		return true
	})
}

// isGeneratedObject reports whether object, which may be nil, is an imported DTO, enum constant, client or client constructor.
func (c *coreChecker) isGeneratedObject(object types.Object) bool {
	if object == nil || object.Pkg() == nil || object.Pkg() == c.code.Source.Pass.Pkg {
		return false
	}
	var declared *types.TypeName
	switch object := object.(type) {
	case *types.TypeName, *types.Const:
		declared = typesutil.FindTypeName(object.Type())
	case *types.Func:
		symbol := c.code.Callees.GetSymbol(object)
		if isConstructor := symbol.ResultFlags&term.GeneratedClient != 0 && !symbol.IsMethod(); isConstructor {
			declared = typesutil.FindTypeName(object.Signature().Results().At(0).Type())
		}
	}
	return declared != nil && (c.code.Callees.GetTypeFact(declared).Role == callee.DTOType || isCheckedClient(c.code, declared))
}
