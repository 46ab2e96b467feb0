package typesutil_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// librarySources declares the imported types. The predicates read only their import paths and names.
var librarySources = map[string]string{
	"context":  `type Context interface{ Err() error }`,
	"time":     `type Duration int64; type Time struct{}`,
	"net/url":  `type URL struct{}`,
	"net/http": `type Request struct{}; type Response struct{}; type Client struct{}; type Header map[string][]string; type ResponseWriter interface{}`,
}

const testSource = `
import ("context"; "net/http"; "net/url"; "time")

type (
	Alias = http.Client
	Client struct{ name string; timeout time.Duration }
	Box[T any] struct{}
	Callback func(context.Context, *url.URL) error
	Closer interface{ Close() error }
	Count int
	Source struct{}
	Store struct{}
)

func (*Client) Close() error { return nil }
func (*Source) Read([]byte) (int, error) { return 0, nil }
func (Store) Read() string { return "" }
`

type sourceImporter struct{}

func (sourceImporter) Import(importPath string) (*types.Package, error) {
	return checkSource(token.NewFileSet(), importPath, librarySources[importPath])
}

func checkSource(fset *token.FileSet, importPath, code string) (*types.Package, error) {
	file, err := parser.ParseFile(fset, "source.go", "package "+path.Base(importPath)+"\n"+code, 0)
	if err != nil {
		return nil, err
	}
	return (&types.Config{Importer: sourceImporter{}}).Check(importPath, fset, []*ast.File{file}, nil)
}

// loadPackage type-checks testSource, and returns a function that evaluates a type expression in its file scope.
func loadPackage(t *testing.T) (pkg *types.Package, parseType func(string) types.Type) {
	t.Helper()
	fset := token.NewFileSet()
	pkg, err := checkSource(fset, "example.com/shop", testSource)
	require.NoError(t, err)
	return pkg, func(expression string) types.Type {
		result, err := types.Eval(fset, pkg, pkg.Scope().Lookup("Count").Pos(), expression)
		require.NoError(t, err)
		return result.Type
	}
}

func listNames[T types.Object](objects []T) []string {
	var names []string
	for _, object := range objects {
		names = append(names, object.Name())
	}
	return names
}

func TestPredicates(t *testing.T) {
	_, parseType := loadPackage(t)
	onSignature := func(predicate func(*types.Signature) bool) func(types.Type) bool {
		return func(t types.Type) bool { return predicate(t.Underlying().(*types.Signature)) }
	}
	for name, test := range map[string]struct {
		predicate          func(types.Type) bool
		accepted, rejected []string
	}{
		"IsHTTPClient":  {typesutil.IsHTTPClient, []string{"http.Client", "*http.Client", "Alias", "*Alias"}, []string{"Client", "**http.Client"}},
		"IsContext":     {typesutil.IsContext, []string{"context.Context"}, []string{"any", "error"}},
		"IsRequest":     {typesutil.IsRequest, []string{"*http.Request"}, []string{"*http.Response"}},
		"IsResponse":    {typesutil.IsResponse, []string{"*http.Response"}, []string{"*http.Request"}},
		"IsHeader":      {typesutil.IsHeader, []string{"http.Header"}, []string{"map[string][]string"}},
		"IsDuration":    {typesutil.IsDuration, []string{"time.Duration"}, []string{"int64", "time.Time"}},
		"IsTime":        {typesutil.IsTime, []string{"time.Time"}, []string{"time.Duration"}},
		"IsError":       {typesutil.IsError, []string{"error"}, []string{"*error", "interface{ Error() string }"}},
		"IsFunc":        {typesutil.IsFunc, []string{"func()", "Callback"}, []string{"Closer"}},
		"IsPointer":     {typesutil.IsPointer, []string{"*int"}, []string{"[]int"}},
		"IsReader":      {typesutil.IsReader, []string{"Source", "*Source"}, []string{"Store", "Client"}},
		"IsLibraryType": {typesutil.IsLibraryType, []string{"*http.Client", "time.Time"}, []string{"Client", "error"}},
		"HasMethods":    {typesutil.HasMethods, []string{"Client", "*Client"}, []string{"Count", "int"}},
		"IsScalar": {
			typesutil.IsScalar,
			[]string{"Count", "*string", "[]byte", "error", "context.Context", "*url.URL"},
			[]string{"any", "Client", "[]*http.Client", "Callback"},
		},
		"IsBasic": {
			func(t types.Type) bool { return typesutil.IsBasic(t, types.IsInteger|types.IsBoolean) },
			[]string{"Count", "bool"}, []string{"float64", "*int"},
		},
		"ReturnsError": {
			onSignature(typesutil.ReturnsError),
			[]string{"Callback", "func() (int, error)"}, []string{"func()", "func() (error, int)"},
		},
		"HasRoundTripSignature": {
			onSignature(typesutil.HasRoundTripSignature),
			[]string{"func(*http.Request) (*http.Response, error)"},
			[]string{"func(*http.Request) error", "func(string) (*http.Response, error)", "func()"},
		},
		"HasParamOfKind": {
			onSignature(func(signature *types.Signature) bool {
				return typesutil.HasParamOfKind(signature, catalog.HandlerParam)
			}),
			[]string{"func(int, http.ResponseWriter)"}, []string{"Callback", "func() http.ResponseWriter"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, expression := range test.accepted {
				assert.True(t, test.predicate(parseType(expression)), expression)
			}
			for _, expression := range test.rejected {
				assert.False(t, test.predicate(parseType(expression)), expression)
			}
		})
	}
}

func TestFindTypeName(t *testing.T) {
	pkg, parseType := loadPackage(t)
	assert.Same(t, pkg.Scope().Lookup("Box"), typesutil.FindTypeName(parseType("*Box[int]")), "an instance is identified by its origin")
	assert.Nil(t, typesutil.FindTypeName(parseType("error")), "a predeclared type has no package")
	assert.Nil(t, typesutil.FindTypeName(parseType("[]Client")))
}

func TestListMembers(t *testing.T) {
	pkg, parseType := loadPackage(t)
	assert.Equal(t, []string{"name", "timeout"}, listNames(typesutil.ListFields(parseType("*Client"))))
	assert.Empty(t, typesutil.ListFields(parseType("Count")))
	assert.Equal(t, []string{"Close"}, listNames(typesutil.ListMethods(parseType("Closer"))))
	assert.Equal(t, []string{"Read"}, listNames(typesutil.ListMethods(parseType("Source"))))
	assert.Empty(t, typesutil.ListMethods(parseType("int")))
	assert.Equal(t, []string{"Box", "Callback", "Client", "Closer", "Count", "Source", "Store"}, listNames(typesutil.ListTypes(pkg)))
}

func TestFindReceiver(t *testing.T) {
	pkg, parseType := loadPackage(t)
	method := typesutil.ListMethods(parseType("Client"))[0]
	assert.Same(t, pkg.Scope().Lookup("Client"), typesutil.FindReceiver(method.Signature()))
	assert.Nil(t, typesutil.FindReceiver(parseType("func()").(*types.Signature)))
}

func TestGetPackagePath(t *testing.T) {
	pkg, _ := loadPackage(t)
	assert.Equal(t, "example.com/shop", typesutil.GetPackagePath(pkg.Scope().Lookup("Client")))
	assert.Empty(t, typesutil.GetPackagePath(types.Universe.Lookup("error")))
}

func TestFormatType(t *testing.T) {
	pkg, parseType := loadPackage(t)
	mapType := parseType("map[Count]*http.Client")
	assert.Equal(t, "map[Count]*http.Client", typesutil.FormatType(mapType, pkg))
	assert.Equal(t, "map[shop.Count]*http.Client", typesutil.FormatType(mapType, nil))
}
