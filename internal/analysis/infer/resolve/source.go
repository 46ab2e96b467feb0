// Package resolve resolves names and types in Go source on demand, parsing only the declarations that a query needs.
//
// go/types would first need every declaration of every package on the way, which costs as much as a cold run for
// each call that an edit adds. All queries are safe for concurrent use.
//
// Limits: pointers are not distinguished from the types that they point to. Type parameters are not substituted,
// types declared inside functions are unknown, and the variable of a type switch has the type of its operand.
package resolve

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"sync"

	"github.com/reslint/reslint/internal/declscan"
)

// Package is a package whose files are read on first use.
type Package struct {
	Path, Name string
	// Imports are keyed by the import path as written.
	Imports map[string]*Package
	// ReadFiles returns the content of each Go file. It is called at most once.
	ReadFiles func() [][]byte
	// IsVisible reports whether other packages may resolve its declarations. Otherwise they never cause a read.
	IsVisible func() bool

	indexOnce sync.Once
	index     packageIndex
	mentions  sync.Map
}

// packageIndex holds a package's declarations by name.
type packageIndex struct {
	files   []*File
	objects map[string]*Declaration
	methods map[methodKey]*Declaration
	// receivers lists, by method name, the types that declare such a method.
	receivers map[string][]string
}

type methodKey struct{ receiver, name string }

// File is a Go file, split into unparsed declarations.
type File struct {
	Package      *Package
	Content      []byte
	Declarations []Declaration
	// GetImports returns the imports by their name in this file.
	GetImports func() map[string]*Package
}

// Declaration is a top-level declaration that is parsed on first use.
type Declaration struct {
	declscan.Declaration
	File *File

	headerOnce, syntaxOnce sync.Once
	header, syntax         ast.Node
}

func (p *Package) getIndex() *packageIndex {
	p.indexOnce.Do(func() {
		p.index = packageIndex{objects: map[string]*Declaration{}, methods: map[methodKey]*Declaration{}, receivers: map[string][]string{}}
		for _, content := range p.ReadFiles() {
			p.addFile(content)
		}
	})
	return &p.index
}

func (p *Package) addFile(content []byte) {
	scanned := declscan.ListDeclarations(content)
	file := &File{Package: p, Content: content, Declarations: make([]Declaration, len(scanned))}
	file.GetImports = sync.OnceValue(file.resolveImports)
	p.index.files = append(p.index.files, file)
	for i := range scanned {
		declared := &file.Declarations[i]
		declared.Declaration, declared.File = scanned[i], file
		for _, name := range declared.Names {
			if declared.Receiver == "" {
				p.index.objects[name] = declared
			} else {
				p.index.methods[methodKey{declared.Receiver, name}] = declared
				p.index.receivers[name] = append(p.index.receivers[name], declared.Receiver)
			}
		}
	}
}

// ListFiles returns the files of p.
func (p *Package) ListFiles() []*File { return p.getIndex().files }

// ListReceivers returns the names of the types in p that declare a method named methodName.
func (p *Package) ListReceivers(methodName string) []string {
	return p.getIndex().receivers[methodName]
}

// ContainsText reports whether a file of p contains text.
func (p *Package) ContainsText(text string) bool {
	found, ok := p.mentions.Load(text)
	if !ok {
		found = slices.ContainsFunc(p.ListFiles(), func(file *File) bool { return bytes.Contains(file.Content, []byte(text)) })
		p.mentions.Store(text, found)
	}
	return found.(bool)
}

// FindObject returns the package-level declaration of name, or nil if there is none or p is not visible.
func (p *Package) FindObject(name string) *Declaration {
	if !p.IsVisible() {
		return nil
	}
	return p.getIndex().objects[name]
}

// FindCallee returns the function name of this package, or the method name of its type receiver.
func (p *Package) FindCallee(receiver, name string) Reference {
	if receiver == "" {
		return referToDeclaration(p.FindObject(name), name)
	}
	if p.FindObject(receiver) == nil {
		return Reference{}
	}
	return FindMember(Type{p.FindObject(receiver).File, ast.NewIdent(receiver)}, name)
}

func (f *File) resolveImports() map[string]*Package {
	imports := map[string]*Package{}
	for i := 0; i < len(f.Declarations) && f.Declarations[i].Keyword == "import"; i++ {
		spec, ok := f.Declarations[i].GetSyntax().(*ast.ImportSpec)
		if !ok {
			continue
		}
		path, _ := strconv.Unquote(spec.Path.Value)
		if imported := f.Package.Imports[path]; imported != nil {
			name := cmp.Or(spec.Name, ast.NewIdent(imported.Name)).Name
			if name == dotImport {
				name += path
			}
			imports[name] = imported
		}
	}
	return imports
}

// dotImport is the prefix of the names under which GetImports lists the dot imports.
const dotImport = "."

// FindObject returns the package-level declaration that the unqualified name denotes in this file, or nil.
func (f *File) FindObject(name string) *Declaration {
	if declared := f.Package.getIndex().objects[name]; declared != nil || !token.IsExported(name) {
		return declared
	}
	for importName, imported := range f.GetImports() {
		if importName[:1] == dotImport && imported.FindObject(name) != nil {
			return imported.FindObject(name)
		}
	}
	return nil
}

// GetSyntax returns the *ast.FuncDecl or ast.Spec of d, or nil if it has a syntax error.
func (d *Declaration) GetSyntax() ast.Node {
	d.syntaxOnce.Do(func() { d.syntax = parseDeclaration(d.formatFile()) })
	return d.syntax
}

// getHeader is GetSyntax without a function's body. Most functions are only referred to, and never entered.
func (d *Declaration) getHeader() ast.Node {
	if d.Keyword != "func" {
		return d.GetSyntax()
	}
	d.headerOnce.Do(func() { d.header = parseDeclaration(declscan.StripBodies(d.formatFile())) })
	return d.header
}

func (d *Declaration) formatFile() []byte {
	return slices.Concat([]byte("package p\n"+d.Keyword+" "), d.Text)
}

func parseDeclaration(content []byte) ast.Node {
	file, err := parser.ParseFile(token.NewFileSet(), "", content, 0)
	if err != nil || len(file.Decls) != 1 {
		return nil
	}
	if general, ok := file.Decls[0].(*ast.GenDecl); ok && len(general.Specs) == 1 {
		return general.Specs[0]
	}
	return file.Decls[0]
}
