package analyzers_test

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"math/rand/v2"
	"slices"
)

// reorderDeclarations shuffles each file's declarations, with the comments above them.
func reorderDeclarations(pkg sourcePackage) map[string]rewrittenFile {
	rewritten := map[string]rewrittenFile{}
	for _, file := range pkg.files {
		lines := slices.Collect(bytes.Lines(file.content))
		// A block is the line numbers of one declaration. The first has the package clause and the imports.
		blocks := [][]int{listIntegers(1, file.tokens.Line(file.syntax.Name.End()))}
		nextLine := len(blocks[0]) + 1
		for _, declaration := range file.syntax.Decls {
			block := listIntegers(nextLine, file.tokens.Line(declaration.End()))
			nextLine += len(block)
			if general, ok := declaration.(*ast.GenDecl); ok && general.Tok == token.IMPORT {
				blocks[0] = append(blocks[0], block...)
			} else {
				blocks = append(blocks, block)
			}
		}
		movable := blocks[1:]
		pkg.random.Shuffle(len(movable), func(i, j int) { movable[i], movable[j] = movable[j], movable[i] })
		result := rewrittenFile{originalPath: file.path, originalLines: slices.Concat(append(blocks, listIntegers(nextLine, len(lines)))...)}
		for _, line := range result.originalLines {
			result.content = append(result.content, lines[line-1]...)
		}
		rewritten[file.path] = result
	}
	return rewritten
}

func listIntegers(first, last int) (integers []int) {
	for integer := first; integer <= last; integer++ {
		integers = append(integers, integer)
	}
	return integers
}

// reorderFiles rotates the contents of a package's files among their names.
func reorderFiles(pkg sourcePackage) map[string]rewrittenFile {
	if len(pkg.files) < 2 {
		return nil
	}
	rewritten := map[string]rewrittenFile{}
	offset := 1 + pkg.random.IntN(len(pkg.files)-1)
	for index, file := range pkg.files {
		rewritten[pkg.files[(index+offset)%len(pkg.files)].path] = rewrittenFile{content: file.content, originalPath: file.path}
	}
	return rewritten
}

// renameLocals gives local variables and parameters random names of the same length, so that no position changes.
func renameLocals(pkg sourcePackage) map[string]rewrittenFile {
	var syntax []*ast.File
	for _, file := range pkg.files {
		syntax = append(syntax, file.syntax)
	}
	// Local variables resolve without the imports, whose absence causes the errors.
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check("fixture", pkg.fset, syntax, info)

	rewritten := map[string]rewrittenFile{}
	for _, file := range pkg.files {
		content := slices.Clone(file.content)
		for _, function := range listFunctions(file) {
			identifiers := groupIdentifiers(function)
			for _, name := range slices.Sorted(maps.Keys(identifiers)) {
				if name == "_" || slices.ContainsFunc(identifiers[name], func(identifier *ast.Ident) bool { return !isLocalVariable(info.ObjectOf(identifier)) }) {
					continue
				}
				newName := generateName(pkg.random, len(name))
				if token.IsKeyword(newName) || identifiers[newName] != nil {
					continue
				}
				identifiers[newName] = identifiers[name]
				for _, identifier := range identifiers[name] {
					copy(content[file.tokens.Offset(identifier.Pos()):], newName)
				}
			}
		}
		rewritten[file.path] = rewrittenFile{content: content, originalPath: file.path}
	}
	return rewritten
}

// groupIdentifiers returns a function's identifiers by name, without selected fields and methods.
func groupIdentifiers(function *ast.FuncDecl) map[string][]*ast.Ident {
	identifiers, isSelected := map[string][]*ast.Ident{}, map[*ast.Ident]bool{}
	for node := range ast.Preorder(function) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			isSelected[node.Sel] = true
		case *ast.Ident:
			if !isSelected[node] {
				identifiers[node.Name] = append(identifiers[node.Name], node)
			}
		}
	}
	return identifiers
}

func isLocalVariable(object types.Object) bool {
	variable, isVariable := object.(*types.Var)
	return isVariable && !variable.IsField() && variable.Kind() != types.PackageVar
}

func generateName(random *rand.Rand, length int) string {
	letters := make([]byte, length)
	for index := range letters {
		letters[index] = byte('a' + random.IntN(26))
	}
	return string(letters)
}

func listFunctions(file *sourceFile) (functions []*ast.FuncDecl) {
	for _, declaration := range file.syntax.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil {
			functions = append(functions, function)
		}
	}
	return functions
}
