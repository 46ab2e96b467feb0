// Package detachfix suggests the fix for R-RES-GO-14: wrap the request's context in context.WithoutCancel.
package detachfix

import (
	"go/ast"
	"go/types"
	"go/version"
	"strconv"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/typesutil"
)

const (
	contextPackage = "context"
	// minGoVersion introduced context.WithoutCancel.
	minGoVersion = "go1.21"
)

// Suggest returns the fix for the argument of call at index, which counts a receiver, or nil if it would not compile.
func Suggest(pkg *source.Package, call ssa.CallInstruction, index int) *analysis.SuggestedFix {
	argument, info := pkg.FindOperandExpr(call, index), pkg.Pass.TypesInfo
	if argument == nil || !typesutil.IsContext(info.TypeOf(argument)) {
		return nil
	}
	file := pkg.FindFile(argument.Pos()).File
	if fileVersion := info.FileVersions[file]; fileVersion != "" && version.Compare(fileVersion, minGoVersion) < 0 {
		return nil
	}
	var edits []analysis.TextEdit
	name, imported := findImportName(info, file)
	if _, visible := pkg.Pass.Pkg.Scope().Innermost(argument.Pos()).LookupParent(name, argument.Pos()); visible != imported {
		return nil
	}
	if imported == nil {
		edits = append(edits, buildImportEdit(file))
	}
	return &analysis.SuggestedFix{Message: "Detach the context from the request", TextEdits: append(edits,
		analysis.TextEdit{Pos: argument.Pos(), End: argument.Pos(), NewText: []byte(name + ".WithoutCancel(")},
		analysis.TextEdit{Pos: argument.End(), End: argument.End(), NewText: []byte(")")},
	)}
}

// findImportName returns the name under which file imports package context, and that import or nil.
func findImportName(info *types.Info, file *ast.File) (name string, imported types.Object) {
	for _, spec := range file.Imports {
		if declared := info.PkgNameOf(spec); declared != nil && declared.Imported().Path() == contextPackage {
			return declared.Name(), declared
		}
	}
	return contextPackage, nil
}

func buildImportEdit(file *ast.File) analysis.TextEdit {
	path := strconv.Quote(contextPackage)
	if imports, ok := file.Decls[0].(*ast.GenDecl); ok && len(file.Imports) > 0 && len(imports.Specs) > 0 && imports.Lparen.IsValid() && imports.Specs[0].Pos() > imports.Lparen+1 {
		return analysis.TextEdit{Pos: imports.Lparen + 1, End: imports.Lparen + 1, NewText: []byte("\n\t" + path)}
	}
	return analysis.TextEdit{Pos: file.Name.End(), End: file.Name.End(), NewText: []byte("\n\nimport " + path)}
}
