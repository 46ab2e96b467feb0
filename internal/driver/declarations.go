package driver

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"strconv"

	"github.com/reslint/reslint/internal/driver/cache"
)

// checkedDeclarations is a package that was type-checked from source without its function bodies.
type checkedDeclarations struct {
	types      *types.Package
	typeErrors typeErrors
	// facts are the model's encoded facts. For a first-party package, they are in its packageResult instead.
	facts []byte
}

// checkDeclarations tolerates type errors, which matter only if first-party code uses an affected declaration.
func (r *run) checkDeclarations(n *node) (_ *checkedDeclarations, err error) {
	defer recoverAsError(&err, n.Path)
	paths, err := r.listGoFiles(n)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", n.Path, err)
	}
	var files []*ast.File
	var errorMessages []string
	r.runWithPermit(func() { files, errorMessages, err = r.parseFiles(n, r.fset, paths, false) })
	if err != nil {
		return nil, err
	}

	result := new(checkedDeclarations)
	needed, importsC := findNeededImports(n, files)
	result.typeErrors.CgoSkipped = importsC && !n.isStandard()
	forEachConcurrently(needed, func(dep *node) { _, _ = dep.checkDeclarations() })
	imported := map[*node]*types.Package{}
	for _, dep := range needed {
		dependency, err := dep.checkDeclarations()
		if err != nil {
			return nil, err
		}
		imported[dep] = dependency.types
		result.typeErrors.add(dependency.typeErrors)
	}

	config := types.Config{
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Sizes:            r.sizes,
		Error:            func(err error) { errorMessages = append(errorMessages, err.Error()) },
		Importer: importerFunc(func(path string) (*types.Package, error) {
			dep := n.imports[path]
			if dep == nil {
				return nil, errUnlistedImport
			}
			if pkg := imported[dep]; pkg != nil {
				return pkg, nil
			}
			unused := types.NewPackage(dep.Path, dep.Name)
			unused.MarkComplete()
			return unused, nil
		}),
	}
	r.runWithPermit(func() {
		result.types, _ = config.Check(n.Path, r.fset, files, nil)
		if !n.firstParty && !n.isStandard() {
			pass, facts := r.newModelPass(n, r.fset, files, result.types, new(types.Info), map[string]cache.Key{})
			if _, err = runModel(pass); err == nil {
				result.facts, err = facts.Encode()
			}
		}
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", n.Path, err)
	}
	if len(errorMessages) > 0 && !importsC {
		result.typeErrors.add(typeErrors{Error: errorMessages[0]})
	}
	if !n.firstParty && !n.isStandard() {
		r.storeInCache(r.getFactsKey(n), result.facts)
	}
	return result, nil
}

func (r *run) runWithPermit(operation func()) {
	r.semaphore <- struct{}{}
	defer func() { <-r.semaphore }()
	operation()
}

// findNeededImports returns the imports that files reference outside function bodies. The other imports, and
// their dependencies, are not loaded.
func findNeededImports(n *node, files []*ast.File) (needed []*node, importsC bool) {
	seen := map[*node]bool{}
	for _, file := range files {
		qualifiers := map[string]bool{".": true}
		ast.Inspect(file, func(syntax ast.Node) bool {
			if selector, ok := syntax.(*ast.SelectorExpr); ok {
				if name, ok := selector.X.(*ast.Ident); ok {
					qualifiers[name.Name] = true
				}
			}
			_, isBody := syntax.(*ast.BlockStmt)
			return !isBody
		})
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			importsC = importsC || path == "C"
			dep := n.imports[path]
			if dep == nil || seen[dep] {
				continue
			}
			if qualifiers[cmp.Or(spec.Name, ast.NewIdent(dep.Name)).Name] {
				seen[dep] = true
				needed = append(needed, dep)
			}
		}
	}
	return needed, importsC
}
