package cli

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/driver/drivertest"
)

func TestAdviceForMissingPackage(t *testing.T) {
	const (
		generateAdvice = "has no Go files; generate it"
		downloadAdvice = "go mod download"
		siblingModule  = "-- sibling/go.mod --\nmodule example.com/sibling\n"
	)
	for name, test := range map[string]struct{ files, importPath, expectedAdvice string }{
		"absent directory":      {goMod, "example.com/m/gen/api", "a/a.go:3:8: the package is part of your own code, but gen/api " + generateAdvice},
		"directory with a spec": {goMod + "-- gen/api/api.proto --\n", "example.com/m/gen/api", generateAdvice},
		"workspace member":      {goMod + siblingModule + "-- go.work --\ngo 1.27\nuse .\nuse ./sibling\n", "example.com/sibling/gen", generateAdvice},
		"replaced module": {
			goMod + "require example.com/sibling v0.0.0\nreplace example.com/sibling => ./sibling\n" + siblingModule,
			"example.com/sibling/gen", generateAdvice,
		},
		"required module below the path": {goMod + "require example.com/m/api v1.0.0\n", "example.com/m/api/client", downloadAdvice},
		"nested module":                  {goMod + "-- api/go.mod --\nmodule example.com/m/api\n", "example.com/m/api/client", downloadAdvice},
		"other major version":            {goMod, "example.com/m/v2/client", downloadAdvice},
		"longer module path":             {goMod, "example.com/more", downloadAdvice},
	} {
		t.Run(name, func(t *testing.T) {
			dir := drivertest.CreateTree(t, test.files+"-- a/a.go --\npackage a\n\nimport _ \""+test.importPath+"\"\n")
			actual := runReslint(t, dir, "./a").assertFindings(t, 2).assertStderr(t, test.expectedAdvice)
			if test.expectedAdvice != downloadAdvice {
				assert.NotRegexp(t, "go (get|mod)", actual.stderr)
			}
		})
	}
}

func TestPackageIsAnalyzedOnceGenerated(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+callerPackage)
	runReslint(t, dir).assertFindings(t, 2).assertStderr(t, "generate it")
	drivertest.WriteFiles(t, dir, riskyPackage)
	runReslint(t, dir).assertFindings(t, 1, "a/a.go:5")
}

func TestFailedRunWritesOneValidReport(t *testing.T) {
	for name, test := range map[string]struct {
		files           string
		args            []string
		expectedMessage string
	}{
		"unknown flag":      {goMod, []string{"-fial"}, "-fial"},
		"malformed flag":    {goMod, []string{"---fix"}, "---fix"},
		"invalid directory": {goMod, []string{"-C", "absent"}, "absent"},
		"invalid settings":  {goMod + "-- .reslint.yaml --\ndisabel: []\n", nil, "disabel"},
		"missing baseline":  {goMod, []string{"-baseline=absent.json"}, "absent.json"},
		"invalid go.mod":    {"-- go.mod --\nmodul x\n", nil, "go.mod:1"},
		"unmatched pattern": {goMod, []string{"example.com/m/absent/..."}, "no package matches"},
		"compile error":     {goMod + "-- b/b.go --\npackage b\n\nvar _ = absent\n", nil, "undefined: absent"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := drivertest.CreateTree(t, test.files+riskyPackage)
			decodeReport := func(format string, report any) {
				actual := runReslint(t, dir, slices.Concat(test.args, []string{"-format", format})...).assertStderr(t, test.expectedMessage)
				require.Equal(t, exitFailed, actual.code)
				require.NoError(t, json.Unmarshal([]byte(actual.stdout), report), actual.stdout)
			}

			var sarif struct {
				Runs []struct {
					Results     []any
					Invocations []struct {
						ExecutionSuccessful        any
						ToolExecutionNotifications []struct{ Message struct{ Text string } }
					}
				}
			}
			decodeReport("sarif", &sarif)
			assert.Equal(t, []any{}, sarif.Runs[0].Results)
			assert.Equal(t, false, sarif.Runs[0].Invocations[0].ExecutionSuccessful)
			assert.Contains(t, sarif.Runs[0].Invocations[0].ToolExecutionNotifications[0].Message.Text, test.expectedMessage)

			var issues []struct {
				Description, Severity, Fingerprint string
				Location                           struct{ Path string }
			}
			decodeReport("gitlab", &issues)
			require.Len(t, issues, 1)
			assert.Contains(t, issues[0].Description, test.expectedMessage)
			assert.Equal(t, "blocker", issues[0].Severity)
			assert.NotEmpty(t, issues[0].Fingerprint)
			assert.Equal(t, "go.mod", filepath.Base(issues[0].Location.Path))
		})
	}
}

func TestEarlyErrorWritesNoEmptyJSONArray(t *testing.T) {
	assert.Empty(t, runReslint(t, drivertest.CreateTree(t, "-- go.mod --\nmodul x\n"), "-format=json").stdout)
}
