package listing

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"github.com/reslint/reslint/internal/config"
)

// findNestedModules returns the roots of the modules below dir, outermost first. An unreadable directory may
// be a module, so it is included and fails later.
func findNestedModules(dir string) (roots []string) {
	walkDirectories(dir, func(directory string, entries []os.DirEntry, err error) bool {
		if directory == dir {
			return true
		}
		if name := filepath.Base(directory); name == "vendor" || name == "node_modules" {
			return false
		}
		// Inside a module, the go command reports a directory that cannot be read.
		if err != nil && config.FindModuleRoot(directory) == "" || slices.ContainsFunc(entries, isGoMod) && hasCode(directory) {
			roots = append(roots, directory)
		}
		return true
	})
	return roots
}

// hasCode reports whether a module has more than imports. One that only pins tools has
// nothing to analyze, often does not compile, and would have all those tools downloaded.
func hasCode(root string) (found bool) {
	walkDirectories(root, func(dir string, entries []os.DirEntry, err error) bool {
		if found || dir != root && slices.ContainsFunc(entries, isGoMod) {
			return false
		}
		found = err != nil || slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
			return isGoSource(entry) && !hasOnlyImports(filepath.Join(dir, entry.Name()))
		})
		return !found
	})
	return found
}

func hasOnlyImports(path string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	return err == nil && !slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		genDecl, ok := decl.(*ast.GenDecl)
		return !ok || genDecl.Tok != token.IMPORT
	})
}

// walkDirectories visits dir and the subdirectories that "..." can match. It skips a subtree if visit returns
// false.
func walkDirectories(dir string, visit func(dir string, entries []os.DirEntry, err error) bool) {
	entries, err := os.ReadDir(dir)
	if !visit(dir, entries, err) {
		return
	}
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && !isIgnoredName(name) && name != "testdata" {
			walkDirectories(filepath.Join(dir, name), visit)
		}
	}
}

func isIgnoredName(name string) bool { return name[0] == '.' || name[0] == '_' }

func isGoMod(entry os.DirEntry) bool { return entry.Name() == "go.mod" && !entry.IsDir() }
