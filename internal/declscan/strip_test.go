package declscan

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// stripCases enclose the text to remove in «».
var stripCases = []string{
	"func F() {« return »}",
	"func (t *T[K]) M(a struct{ x int }) (b interface{ M() }) {« return nil »}",
	"func F() struct{ x int } {« panic(0) »}",
	"func F() map[string]interface /* } */ {} {« return nil »}",
	"func F() func() chan struct {\nx int\n} {« return nil »}",
	"func F[T interface{ ~int }](x [len(T{})]int) {« _ = x »}",
	"func F() {« _ = \"}\\\"\"; _ = '}'; _ = '\\''; _ = `}\\`; /* } */ _ = 1 / 2 // }»\n}",
	"func asm()\nvar v = T{1}",
	"func asm(); var v = T{1}",
	"func asm() /*\n*/ var v = T{1}",
	"var m = map[string]func(){\"a\": nil}",
	"var s = `\nfunc F() { kept }\n`",
	"/*\nfunc F() { kept }\n*/",
	"type F func() T\nvar v = T{1}",
	"func F() {« a() »}\r\nfunc G() {« b() »}\r\n",
}

func TestStripBodies(t *testing.T) {
	for _, marked := range stripCases {
		var expected strings.Builder
		for part := range strings.SplitSeq(marked, "»") {
			kept, _, _ := strings.Cut(part, "«")
			expected.WriteString(kept)
		}
		assert.Equal(t, "package p\n"+expected.String(), string(StripBodies([]byte(removeMarkers(marked)))))
	}
}

// FuzzStripBodies requires valid Go to keep its declarations, and anything else not to crash.
func FuzzStripBodies(f *testing.F) {
	for _, marked := range stripCases {
		f.Add(removeMarkers(marked))
	}
	f.Fuzz(func(t *testing.T, source string) {
		stripped := string(StripBodies([]byte(source)))
		assert.Equal(t, strings.Count(source, "\n"), strings.Count(stripped, "\n"))
		if expected, err := formatDeclarations(source); err == nil {
			actual, err := formatDeclarations(stripped)
			require.NoError(t, err)
			assert.Equal(t, expected, actual)
		}
	})
}

func removeMarkers(marked string) string {
	return "package p\n" + strings.NewReplacer("«", "", "»", "").Replace(marked)
}

func formatDeclarations(source string) (string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	ast.Inspect(file, func(syntax ast.Node) bool {
		if body, ok := syntax.(*ast.BlockStmt); ok {
			body.List = nil
		}
		return true
	})
	var text strings.Builder
	err = format.Node(&text, token.NewFileSet(), file.Decls)
	return text.String(), err
}
