package resolve_test

import (
	"go/ast"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/analysis/infer/resolve"
)

const librarySource = `package lib

const Method = verb
const verb = "POST"

type (
	Client struct{ *Service; Items map[string]Item; Queue chan Item }
	Service struct{}
	Alias = Client
	Item struct{}
	Cycle struct{ *Cycle }
)

var Default = New[int]()

func New[T any]() *Alias
func (s *Service) Get() (int, Item)
`

func newPackage(path, source string, imports map[string]*resolve.Package) *resolve.Package {
	return &resolve.Package{
		Path: path, Name: path, Imports: imports,
		ReadFiles: func() [][]byte { return [][]byte{[]byte(source)} }, IsVisible: func() bool { return true },
	}
}

// parseProbe returns the argument of the call of probe in statements, and its file.
func parseProbe(t *testing.T, statements string) (*resolve.File, ast.Expr) {
	hidden := &resolve.Package{Path: "hidden", Name: "hidden", IsVisible: func() bool { return false }} // reading it panics
	imports := map[string]*resolve.Package{"lib": newPackage("lib", librarySource, nil), "hidden": hidden}
	source := "package p\nimport (\n\"lib\"\nrenamed \"lib\"\n\"hidden\"\n)\nfunc run(c *lib.Client) {" + statements + "}"
	function := newPackage("p", source, imports).FindObject("run")
	require.NotNil(t, function.GetSyntax())
	for syntax := range ast.Preorder(function.GetSyntax()) {
		if call, ok := syntax.(*ast.CallExpr); ok && resolve.IsIdentifier(call.Fun, "probe") {
			return function.File, call.Args[0]
		}
	}
	require.FailNow(t, "no call of probe", statements)
	return nil, nil
}

func TestResolveType(t *testing.T) {
	for statements, expected := range map[string]string{
		"probe(c)":                                  "Client",
		"probe(renamed.Default)":                    "Client",
		"_, item := c.Get(); probe(&item)":          "Item",
		`probe(c.Items["a"])`:                       "Item",
		"for _, v := range c.Items { probe(v) }":    "Item",
		"for k := range c.Items { probe(k) }":       "",
		"for v := range c.Queue { probe(v) }":       "Item",
		"probe(<-c.Queue)":                          "Item",
		"probe(new(lib.Service))":                   "Service",
		"v, _ := any(c).(lib.Item); probe(v)":       "Item",
		"{ c := c.Service; probe(c) }":              "Service",
		"lib := c; probe(lib.Default)":              "",
		"probe(lib.Cycle{}.Missing)":                "",
		"probe(hidden.Function())":                  "",
		"probe(func() lib.Item { panic(\"x\") }())": "Item",
	} {
		file, expr := parseProbe(t, statements)
		actual := ""
		if declared := file.ResolveType(expr).FindDeclaration(); declared != nil {
			actual = declared.Names[0]
		}
		assert.Equal(t, expected, actual, statements)
	}
}

func TestResolveStringFollowsConstantsOnly(t *testing.T) {
	for statements, expected := range map[string]string{
		"probe(lib.Method)":              "POST",
		"const m = lib.Method; probe(m)": "POST",
		"m := lib.Method; probe(m)":      "",
		"probe(1)":                       "",
	} {
		file, expr := parseProbe(t, statements)
		assert.Equal(t, expected, file.ResolveString(expr), statements)
	}
}
