package stagetest

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
)

// ModulePath is the path of every Module.
const ModulePath = "example.com/shop"

// The importer is shared, because it starts the go command for each new package.
var (
	importerMutex    sync.Mutex
	standardImporter = importer.Default()
)

// Module is a set of packages that share their facts. Each can import the standard library and the earlier ones.
type Module struct {
	fset     *token.FileSet
	packages map[string]*types.Package
	facts    map[factKey]analysis.Fact
}

// factKey has a types.Object or a *types.Package as its subject.
type factKey struct {
	subject  any
	factType reflect.Type
}

// NewModule returns a Module with no packages.
func NewModule() *Module {
	return &Module{fset: token.NewFileSet(), packages: map[string]*types.Package{}, facts: map[factKey]analysis.Fact{}}
}

// Import implements types.Importer.
func (m *Module) Import(importPath string) (*types.Package, error) {
	if pkg := m.packages[importPath]; pkg != nil {
		return pkg, nil
	}
	importerMutex.Lock()
	defer importerMutex.Unlock()
	return standardImporter.Import(importPath)
}

// AddPackage type-checks files, which maps names to contents, as the package in the directory dir, and returns its pass.
// The pass lists the files in reverse order of name, since drivers guarantee no order.
func (m *Module) AddPackage(t testing.TB, dir string, files map[string]string) *analysis.Pass {
	t.Helper()
	pass := &analysis.Pass{Fset: m.fset, Module: &analysis.Module{Path: ModulePath, Main: true}, TypesInfo: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(files))) {
		file, err := parser.ParseFile(m.fset, name, files[name], parser.ParseComments)
		require.NoError(t, err)
		pass.Files = append(pass.Files, file)
	}
	pkg, err := (&types.Config{Importer: m}).Check(path.Join(ModulePath, dir), m.fset, pass.Files, pass.TypesInfo)
	require.NoError(t, err)
	pass.Pkg, m.packages[pkg.Path()] = pkg, pkg
	pass.ImportObjectFact = func(object types.Object, fact analysis.Fact) bool { return m.importFact(object, fact) }
	pass.ImportPackageFact = func(imported *types.Package, fact analysis.Fact) bool { return m.importFact(imported, fact) }
	pass.ExportObjectFact = func(object types.Object, fact analysis.Fact) { m.facts[factKey{object, reflect.TypeOf(fact)}] = fact }
	pass.ExportPackageFact = func(fact analysis.Fact) { m.facts[factKey{pkg, reflect.TypeOf(fact)}] = fact }
	return pass
}

func (m *Module) importFact(subject any, fact analysis.Fact) bool {
	stored, ok := m.facts[factKey{subject, reflect.TypeOf(fact)}]
	if ok {
		reflect.ValueOf(fact).Elem().Set(reflect.ValueOf(stored).Elem())
	}
	return ok
}
