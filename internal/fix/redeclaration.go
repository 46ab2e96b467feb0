package fix

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
)

// redeclaresName reports whether after adds a declaration that conflicts with another file of the package. The
// analysis misses that when the other file is a test, or is excluded by build constraints.
func redeclaresName(path string, before, after []byte) bool {
	_, old := parseDeclaredNames(before)
	pkg, added := parseDeclaredNames(after)
	for name := range old {
		delete(added, name)
	}
	if len(added) == 0 {
		return false
	}
	dir := filepath.Dir(path)
	entries, _ := os.ReadDir(dir) // an unreadable package already fails to compile
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".go") || entry.Name() == filepath.Base(path) {
			continue
		}
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		otherPkg, declaredNames := parseDeclaredNames(content)
		for name := range added {
			if otherPkg == pkg && declaredNames[name] {
				return true
			}
		}
	}
	return false
}

// parseDeclaredNames returns a file's package, and the names that it declares at the top level.
func parseDeclaredNames(source []byte) (pkg string, names map[string]bool) {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, 0)
	names = map[string]bool{}
	for name := range file.Scope.Objects { //nolint:staticcheck // Top-level names need no type information.
		names[name] = true
	}
	return file.Name.Name, names
}
