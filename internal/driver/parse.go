package driver

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path/filepath"

	"github.com/reslint/reslint/internal/declscan"
	"github.com/reslint/reslint/internal/driver/cache"
)

// listGoFiles returns the paths of the files to type-check.
func (r *run) listGoFiles(n *node) (paths []string, err error) {
	if !n.cgo {
		return n.getFilePaths(), nil
	}
	r.runWithPermit(func() { paths, err = r.request.RunCgo(r.ctx, n.Package) })
	for _, path := range n.getFilePaths() {
		_, _ = r.readSource(n, path) // detects an edit made while cgo ran
	}
	return paths, err
}

// readSource reads one of a package's files, and sets sourceChanged if it was edited during the run.
func (r *run) readSource(n *node, path string) ([]byte, error) {
	content, err := r.sources.ReadFile(path)
	if err == nil && !n.Immutable && filepath.Dir(path) == n.Dir && cache.Sum(content) != n.directory.Files[filepath.Base(path)].Sum {
		r.sourceChanged.Store(true)
	}
	return content, err
}

// parseFiles returns a possibly partial syntax tree for each path, and the syntax errors. It fails on an
// unreadable file.
func (r *run) parseFiles(n *node, fset *token.FileSet, paths []string, withBodies bool) (files []*ast.File, syntaxErrors []string, err error) {
	mode := parser.SkipObjectResolution
	if withBodies || !n.isStandard() {
		mode |= parser.ParseComments
	}
	for _, path := range paths {
		content, err := r.readSource(n, path)
		if err != nil {
			return nil, nil, err
		}
		if !withBodies {
			content = declscan.StripBodies(content)
		}
		file, err := parser.ParseFile(fset, path, content, mode)
		if list := (scanner.ErrorList{}); errors.As(err, &list) {
			syntaxErrors = append(syntaxErrors, list[0].Error()) // later errors mostly cascade from the first
		}
		files = append(files, file)
	}
	return files, syntaxErrors, nil
}

// errUnlistedImport arises when a file gains an import after the packages were listed.
var errUnlistedImport = errors.New("the go command did not list it")

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	return f(path)
}
