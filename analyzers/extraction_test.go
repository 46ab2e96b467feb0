package analyzers_test

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"testing"
)

// A finding may move between the helper and its caller, so only files and rules are compared.
func TestExtractingHelpersKeepsFindings(t *testing.T) {
	assertInvariant(t, extractHelpers, func(r record) string { return r.file + ": " + r.category })
}

// extractHelpers moves the bodies of about half the functions into unexported helpers, which the functions then call.
func extractHelpers(pkg sourcePackage) map[string]rewrittenFile {
	rewritten := map[string]rewrittenFile{}
	helperCount := 0
	for _, file := range pkg.files {
		content := slices.Clone(file.content)
		for _, function := range slices.Backward(listFunctions(file)) {
			if pkg.random.IntN(2) == 0 && isExtractable(function) {
				helperCount++
				delegation := formatDelegation(file, function, fmt.Sprint("helper", helperCount))
				content = slices.Insert(content, file.tokens.Offset(function.Body.Lbrace), []byte(delegation)...)
			}
		}
		rewritten[file.path] = rewrittenFile{content: content, originalPath: file.path}
	}
	return rewritten
}

// isExtractable is false if a parameter has no name to forward, or a directive would stop covering the body.
func isExtractable(function *ast.FuncDecl) bool {
	for _, fields := range []*ast.FieldList{function.Recv, function.Type.TypeParams, function.Type.Params} {
		if names := listFieldNames(fields); len(names) != fields.NumFields() || slices.Contains(names, "_") {
			return false
		}
	}
	return function.Doc == nil || !slices.ContainsFunc(function.Doc.List, func(comment *ast.Comment) bool {
		return strings.Contains(comment.Text, "reslint:")
	})
}

// formatDelegation returns the text to insert before a function's body: a new body, and the helper's signature.
func formatDelegation(file *sourceFile, function *ast.FuncDecl, helperName string) string {
	call := helperName
	if function.Recv != nil {
		call = listFieldNames(function.Recv)[0] + "." + call
	}
	if function.Type.TypeParams != nil {
		call += "[" + strings.Join(listFieldNames(function.Type.TypeParams), ", ") + "]"
	}
	call += "(" + strings.Join(listFieldNames(function.Type.Params), ", ")
	if parameters := function.Type.Params.List; len(parameters) > 0 {
		if _, isVariadic := parameters[len(parameters)-1].Type.(*ast.Ellipsis); isVariadic {
			call += "..."
		}
	}
	if function.Type.Results != nil {
		call = "return " + call
	}
	getText := func(start, end token.Pos) []byte {
		return file.content[file.tokens.Offset(start):file.tokens.Offset(end)]
	}
	return fmt.Sprintf("{ %s) }; %s%s%s", call,
		getText(function.Pos(), function.Name.Pos()), helperName, getText(function.Name.End(), function.Body.Lbrace))
}

func listFieldNames(fields *ast.FieldList) (names []string) {
	if fields == nil {
		return nil
	}
	for _, field := range fields.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}
