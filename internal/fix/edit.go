package fix

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/reslint/reslint/internal/driver"
)

var (
	bom  = []byte("\uFEFF")
	lf   = []byte("\n")
	crlf = []byte("\r\n")
)

// editsOverlap reports whether an edit in a overlaps or adjoins one in b, so that their order would matter.
func editsOverlap(a, b []driver.Edit) bool {
	return slices.ContainsFunc(a, func(x driver.Edit) bool {
		return slices.ContainsFunc(b, func(y driver.Edit) bool { return x.Start <= y.End && y.Start <= x.End })
	})
}

// applyEdits applies edits to a Go file and formats it, keeping its line endings and byte order mark.
// It reports false if the edits overlap or leave a syntax error.
func applyEdits(before []byte, edits []driver.Edit) ([]byte, bool) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b driver.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var edited []byte
	copied := 0
	for _, edit := range edits {
		if edit.Start < copied {
			return nil, false
		}
		edited = append(append(edited, before[copied:edit.Start]...), edit.Text...)
		copied = edit.End
	}
	after, err := formatSource(before, append(edited, before[copied:]...))
	if err != nil {
		return nil, false
	}
	if 2*bytes.Count(before, crlf) > bytes.Count(before, lf) {
		after = bytes.ReplaceAll(after, lf, crlf)
	}
	if bytes.HasPrefix(before, bom) {
		after = slices.Concat(bom, after)
	}
	return after, true
}

// formatSource formats the edited source, without the imports whose last use the edits removed.
func formatSource(before, edited []byte) ([]byte, error) {
	fset := token.NewFileSet()
	old, err := parser.ParseFile(fset, "", before, 0)
	if err != nil {
		return nil, err
	}
	file, err := parser.ParseFile(fset, "", bytes.ReplaceAll(edited, crlf, lf), parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for _, spec := range old.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		if astutil.UsesImport(old, path) && !astutil.UsesImport(file, path) {
			astutil.DeleteNamedImport(fset, file, cmp.Or(spec.Name, new(ast.Ident)).Name, path)
		}
	}
	var formatted bytes.Buffer
	err = format.Node(&formatted, fset, file)
	return formatted.Bytes(), err
}
