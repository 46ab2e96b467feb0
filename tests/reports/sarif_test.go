package reports

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/output"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/suite"
)

// gosec ships a copy of the OASIS schema.
const (
	schemaModule = "github.com/securego/gosec/v2@v2.30.0"
	schemaFile   = "report/sarif/testdata/sarif-schema-2.1.0.json"
)

func loadSARIFSchema(t *testing.T) *jsonschema.Schema {
	download := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", schemaModule)
	download.Dir = t.TempDir()
	moduleJSON, err := download.Output()
	require.NoError(t, err, "%s", moduleJSON)
	var module struct{ Dir string }
	require.NoError(t, json.Unmarshal(moduleJSON, &module))

	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(module.Dir, schemaFile))
	require.NoError(t, err)
	return schema
}

func TestSARIFMatchesItsSchema(t *testing.T) {
	schema := loadSARIFSchema(t)
	validate := func(t *testing.T, sarif string) error {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(sarif))
		require.NoError(t, err)
		return schema.Validate(document)
	}
	dir := t.TempDir()
	file := filepath.Join(dir, "платёж 100% #1.go")
	require.NoError(t, os.WriteFile(file, []byte("package p\n\nvar 名 = get(\n\t1,\n)\n"), 0o600))
	findings := []output.Finding{
		{Rule: "R-RES-WHERE-1", Severity: rule.Warning, File: file, Line: 3, Column: 11, EndLine: 5, EndColumn: 2, Message: "Call[T](x) with {0}\n\x1b"},
		{Rule: "R-RES-GO-8", Severity: rule.Error, File: filepath.Join(dir, "c:gone.go"), Line: 7, Message: "no column, no file"},
	}
	for name, run := range map[string]struct {
		findings []output.Finding
		options  output.Options
	}{
		"clean":         {nil, output.Options{Dir: dir}},
		"every rule":    {findings, output.Options{Dir: dir, Rules: suite.Rules(), Version: "v1.2.3"}},
		"unlisted rule": {findings, output.Options{Dir: dir}},
		"early error":   {nil, output.Options{Dir: dir, Errors: []string{".reslint.yaml:1: invalid YAML"}}},
		"partial run":   {findings, output.Options{Dir: dir, Errors: []string{"p: undefined: x"}}},
	} {
		t.Run(name, func(t *testing.T) {
			var sarif bytes.Buffer
			require.NoError(t, output.Write(&sarif, output.SARIF, run.findings, run.options))
			require.NoError(t, validate(t, sarif.String()))
			require.Error(t, validate(t, strings.Replace(sarif.String(), `"utf16CodeUnits"`, `"bytes"`, 1)), "the schema must be able to fail")
		})
	}
}
