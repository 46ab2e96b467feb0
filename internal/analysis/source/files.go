package source

import (
	"go/ast"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/catalog"
)

// File is a source file other than a test.
type File struct {
	*ast.File
	BaseName    string
	IsGenerated bool
	// Generator is set if the catalog knows the tool that wrote the file.
	Generator *catalog.Generator
}

// IsGeneratedClient reports whether an OpenAPI or RPC generator wrote the file.
func (f *File) IsGeneratedClient() bool {
	return f.Generator != nil && (f.Generator.Output == catalog.OpenAPI || f.Generator.Output == catalog.GRPC)
}

// nonstandardMarker matches the marker of generated code with the final "!" that older generators write.
var nonstandardMarker = regexp.MustCompile(`Code generated .* DO NOT EDIT!`)

func listFiles(pass *analysis.Pass) []*File {
	var files []*File
	for _, syntax := range pass.Files {
		if isTestFile(pass.Fset, syntax) {
			continue
		}
		// cgo rewrites a file, and its line directives lead back to the original.
		name := filepath.Base(pass.Fset.Position(syntax.Package).Filename)
		header := joinHeaderComments(syntax)
		hasOwnMarker := strings.Count(header, "DO NOT EDIT.") > strings.Count(header, "by cmd/cgo; DO NOT EDIT.")
		isCgoOutput := !strings.HasSuffix(name, ".go") || strings.HasPrefix(name, "_cgo_")
		isMarked := isCgoOutput || hasOwnMarker && ast.IsGenerated(syntax) || nonstandardMarker.MatchString(header)
		generator := catalog.FindGenerator(header, isMarked)
		files = append(files, &File{File: syntax, BaseName: name, IsGenerated: isMarked || generator != nil, Generator: generator})
	}
	slices.SortStableFunc(files, func(a, b *File) int { return strings.Compare(a.BaseName, b.BaseName) })
	return files
}

func isTestFile(fset *token.FileSet, file *ast.File) bool {
	return strings.HasSuffix(fset.PositionFor(file.Package, false).Filename, "_test.go")
}

// joinHeaderComments joins the comments before the first declaration of file.
func joinHeaderComments(file *ast.File) string {
	var header strings.Builder
	for _, group := range file.Comments {
		if len(file.Decls) > 0 && group.Pos() > file.Decls[0].Pos() {
			break
		}
		for _, comment := range group.List {
			header.WriteString(comment.Text)
			header.WriteByte('\n')
		}
	}
	return header.String()
}

// FindFile returns the file that contains pos, or nil if that is a test file.
func (p *Package) FindFile(pos token.Pos) *File {
	for _, file := range p.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

// IsExcluded reports whether file gets no findings, because of the settings or because it is test support.
func (p *Package) IsExcluded(file *File) bool {
	if p.isTestSupport(file) {
		return true
	}
	for name := path.Join(p.Dir, file.BaseName); name != "." && name != "/"; name = path.Dir(name) {
		if p.Settings.Exclude.Match(name) {
			return true
		}
	}
	return false
}

// TestBuild is the fact on a package as it is built for a test: with its test files, or again because an
// external test imports it and it imports the package under test. Drivers analyze the plain package as
// well, and only the facts of the plain one reach other code.
type TestBuild struct{}

// AFact makes TestBuild an analysis.Fact.
func (*TestBuild) AFact() {}

func (*TestBuild) String() string { return "test build" }

// MarkTestBuild reports whether the package in pass comes with its tests, or is rebuilt for those of another.
func MarkTestBuild(pass *analysis.Pass) (hasTests, isRebuilt bool) {
	hasTests = slices.ContainsFunc(pass.Files, func(file *ast.File) bool { return isTestFile(pass.Fset, file) })
	for _, imported := range pass.Pkg.Imports() {
		isRebuilt = isRebuilt || pass.ImportPackageFact(imported, new(TestBuild))
	}
	if hasTests || isRebuilt {
		pass.ExportPackageFact(new(TestBuild))
	}
	return hasTests, isRebuilt
}
