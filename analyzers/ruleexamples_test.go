package analyzers_test

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/reslint/reslint/analyzers"
	"github.com/reslint/reslint/internal/suite"
)

// exampleImports gives the package behind each name that a rule's example may use.
var exampleImports = map[string]string{
	"bytes": "bytes", "context": "context", "errors": "errors", "fmt": "fmt", "http": "net/http", "io": "io", "os": "os",
	"slog": "log/slog", "sql": "database/sql", "time": "time", "tls": "crypto/tls",
	"bufio": "bufio", "net": "net", "runtime": "runtime",
	"json":           "encoding/json",
	"backend":        "example.com/fixtures/backend",
	"backoff":        "github.com/cenkalti/backoff/v4",
	"billingapi":     "example.com/fixtures/gen/billingapi",
	"circuitbreaker": "github.com/failsafe-go/failsafe-go/circuitbreaker",
	"failsafehttp":   "github.com/failsafe-go/failsafe-go/failsafehttp",
	"gobreaker":      "github.com/sony/gobreaker/v2",
	"grpc":           "google.golang.org/grpc",
	"health":         "github.com/reslint/reslint/runtime/health",
	"httprate":       "github.com/go-chi/httprate",
	"resilience":     "github.com/reslint/reslint/runtime/resilience",
	"resiliencegrpc": "github.com/reslint/reslint/runtime/resiliencegrpc",
	"retry":          "github.com/avast/retry-go/v4",
	"retryablehttp":  "github.com/hashicorp/go-retryablehttp",
	"stockpb":        "example.com/fixtures/gen/stockpb",
}

var generatedHeader = regexp.MustCompile(`^// Code generated .*\n`)

// writeExample gives each of an example's files its package clause and imports.
func writeExample(t *testing.T, root, directory, example string) {
	archive := txtar.Parse([]byte(example))
	if len(archive.Files) == 0 {
		archive.Files = []txtar.File{{Name: "example.go", Data: archive.Comment}}
	}
	imports := maps.Clone(exampleImports)
	for _, file := range archive.Files {
		imports[path.Dir(file.Name)] = path.Join("example.com/fixtures", directory, path.Dir(file.Name))
	}
	for _, file := range archive.Files {
		name, content := filepath.Join(root, directory, file.Name), file.Data
		if path.Ext(name) == ".go" {
			var source bytes.Buffer
			fmt.Fprintf(&source, "%spackage %s\n", generatedHeader.Find(content), filepath.Base(filepath.Dir(name)))
			for _, used := range listUnresolvedNames(t, content) {
				if imports[used] != "" {
					fmt.Fprintf(&source, "import %s %q\n", used, imports[used])
				}
			}
			content = append(source.Bytes(), generatedHeader.ReplaceAll(content, nil)...)
		}
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, content, 0o644))
	}
}

func listUnresolvedNames(t *testing.T, declarations []byte) []string {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+string(declarations), 0)
	require.NoError(t, err)
	var names []string
	for _, name := range file.Unresolved { //nolint:staticcheck // the snippet has no imports to resolve by types
		names = append(names, name.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// writeExampleModule writes a module with the fixtures' requirements and generated clients.
func writeExampleModule(t *testing.T) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(filepath.Join(root, "gen"), os.DirFS(filepath.Join(fixtures, "gen"))))
	runtime, err := filepath.Abs("../runtime")
	require.NoError(t, err)
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(fixtures, name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(root, name), bytes.ReplaceAll(content, []byte("../runtime"), fmt.Appendf(nil, "%q", runtime)), 0o644))
	}
	return root
}

func TestRuleExamples(t *testing.T) {
	root := writeExampleModule(t)
	for _, r := range suite.Rules() {
		writeExample(t, root, "examples/"+getRuleDirectory(r.ID)+"/bad", r.Bad)
		writeExample(t, root, "examples/"+getRuleDirectory(r.ID)+"/good", r.Good)
	}
	records := analyzePackages(t, analysisRequest{
		moduleRoot: root, patterns: []string{"./examples/..."}, settings: analyzers.Settings{Enable: []string{"all"}},
	})

	found := map[string][]string{}
	for _, finding := range records {
		if finding.category != callCategory {
			example := path.Join(strings.Split(finding.file, "/")[1:3]...)
			found[example] = append(found[example], finding.category)
			assert.NotContains(t, finding.text, "%!")
		}
	}
	for _, r := range suite.Rules() {
		assert.Contains(t, found[getRuleDirectory(r.ID)+"/bad"], r.ID)
		assert.Empty(t, found[getRuleDirectory(r.ID)+"/good"], "the Good example of %s must have no finding of any rule", r.ID)
	}
}
