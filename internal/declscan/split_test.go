package declscan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestListDeclarationsFindsNamesAndText(t *testing.T) {
	const src = "// func Comment() {\npackage p; import \"a\"\nimport (\n\tb \"b\" // )\n)\n" +
		"var s = `\nfunc InString() {\n`\n" +
		"const (\n\t// A is documented.\n\tA, B = '}', \"x\" +\n\t\t\"y\"\n\tC\n)\nvar ()\n" +
		"type(T[K any] struct{ /* } */ })\n" +
		"func (t *T[K]) M() { if true { _ = \"}\" } }\n" +
		"func (T[_]) N()\n" +
		"func Größe[E any](\n\te E,\n) {}"
	expected := []string{
		`import .: "a"`, `import .: b "b"`, "var .s: s = `\nfunc InString() {\n`",
		"const .A,B: A, B = '}', \"x\" +\n\t\t\"y\"", "const .C: C", "type .T: T[K any] struct{ /* } */ }",
		`func T.M: (t *T[K]) M() { if true { _ = "}" } }`, "func T.N: (T[_]) N()", "func .Größe: Größe[E any](\n\te E,\n) {}",
	}
	for _, newline := range []string{"\n", "\r\n"} {
		var actual []string
		for _, d := range ListDeclarations([]byte("\uFEFF" + strings.ReplaceAll(src, "\n", newline))) {
			text := strings.ReplaceAll(string(d.Text), "\r", "")
			actual = append(actual, fmt.Sprintf("%s %s.%s: %s", d.Keyword, d.Receiver, strings.Join(d.Names, ","), text))
		}
		assert.Equal(t, expected, actual)
	}
	for length := range len(src) {
		assert.NotPanics(t, func() { ListDeclarations([]byte(src[:length])) }, "truncated to %d bytes", length)
	}
}
