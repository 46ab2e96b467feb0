package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/drivertest"
)

const disableAllSettings = "disable: [all]\n"

func TestExitCodeIsTheSameInEveryFormat(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage+"-- bad/bad.go --\npackage bad\n\nvar _ int = \"\"\n")
	for _, format := range []string{"text", "json", "sarif", "github", "gitlab"} {
		for code, pattern := range []string{"./r", "./a", "./..."} {
			assert.Equal(t, code, runReslint(t, dir, "-format", format, pattern).code, "%s %s", format, pattern)
		}
	}
}

func TestJSONIsRelativeToTheWorkingDirectory(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage)
	assert.JSONEq(t, "[]", runReslint(t, dir, "./r", "-format=json").stdout)

	var findings []map[string]any
	require.NoError(t, json.Unmarshal([]byte(runReslint(t, filepath.Join(dir, "r"), "-format=json", "../...").stdout), &findings))
	require.Len(t, findings, 1)
	assert.Subset(t, findings[0], map[string]any{
		"rule": drivertest.Rule, "analyzer": "reporter", "file": "../a/a.go", "line": 5.0, "column": 12.0,
		"endColumn": 18.0, "message": "reaches r.Go (" + drivertest.Rule + ")",
	})
}

func TestOnlyTheNamedPackagesAreReported(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage+"-- b/b.go --\npackage b\n\nimport \"example.com/m/a\"\n\nfunc B() { a.A() }\n")
	for _, pattern := range []string{"./b", "./b/...", "b", "b/...", "b/b.go", "example.com/m/b", "example.com/m/b/...", filepath.Join(dir, "b")} {
		runReslint(t, dir, pattern).assertFindings(t, 1, "b/b.go:5")
	}
	runReslint(t, dir).assertFindings(t, 1, "a/a.go:5", "b/b.go:5")
}

func TestDirectoryTakesPrecedenceOverStandardLibraryPackage(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+"-- internal/p/p.go --\n"+standaloneFile+"-- cmd/p.go --\n"+standaloneFile)
	runReslint(t, dir, "internal/...").assertFindings(t, 1, "internal/p/p.go:6")
	runReslint(t, dir, "cmd").assertFindings(t, 1, "cmd/p.go:6")

	drivertest.WriteFiles(t, dir, "-- go.mod --\nmodule internal\n")
	runReslint(t, dir, "internal/cmd").assertFindings(t, 1, "cmd/p.go:6")
}

func TestInvalidCommandLines(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+"-- empty/note.txt --\n-- e2e/e_test.go --\npackage e2e\n")
	for args, message := range map[string]string{
		"-nope":                       "flag provided but not defined: -nope",
		"-format=xml":                 "xml",
		"-config=absent.yaml":         "absent.yaml",
		"-baseline=absent.json":       "absent.json",
		"-write-baseline ./...":       `-write-baseline needs a file's name, and got "./..."`,
		"-write-baseline -fix":        "needs a file's name",
		"-config=":                    "needs a file's name",
		"-C absent":                   "-C:",
		"-enable=al":                  `unknown rule or analyzer "al"; did you mean all?`,
		"-write-baseline=b.json -fix": "cannot be combined with -fix",
		"-diff -format=json":          "cannot be combined with -format",
		"map -fix":                    "map does not take -fix",
		"map -format=sarif":           "sarif",
		"explain":                     "takes one rule id",
		"rules extra":                 "takes no arguments",
		"./absent":                    "no package matches ./absent",
		"./r ./empty/...":             "no package matches ./empty/...",
		"./r example.com/typo/...":    "no package matches example.com/typo/...",
		"./e2e":                       "tests are not analyzed",
		"./empty":                     "no Go files",
		"example.com/m/absent":        "example.com/m/absent",
	} {
		t.Run(args, func(t *testing.T) {
			runReslint(t, dir, strings.Fields(args)...).assertFindings(t, 2).assertStderr(t, message)
		})
	}
}

func TestHelpAndVersion(t *testing.T) {
	for args, expected := range map[string]string{"-h": "Usage:", "help": "Usage:", "version": "reslint ", "--version": "reslint "} {
		actual := runReslint(t, t.TempDir(), args)
		assert.Zero(t, actual.code)
		assert.Contains(t, actual.stdout, expected)
	}
}

func TestNoModule(t *testing.T) {
	dir := drivertest.CreateTree(t, riskyPackage)
	for _, pattern := range []string{"./...", "./r", "fmt"} {
		actual := runReslint(t, dir, pattern).assertFindings(t, 2).assertStderr(t, "no go.mod in or above")
		assert.Equal(t, 1, strings.Count(actual.stderr, "\n"))
	}
}

func TestBrokenPackageIsNamedAndTheOthersAreAnalyzed(t *testing.T) {
	for name, broken := range map[string]struct{ source, message string }{
		"type":    {"func F() { undefined() }", "bad/bad.go:2:12: undefined: undefined"},
		"syntax":  {"func F() {", "bad/bad.go:2:12: expected '}'"},
		"quoted":  {"var _ int = `\n::notice::`", "\t\\x3a:notice::"},
		"imports": {`import "`, "bad/bad.go:2:8"},
		"cycle":   {`import _ "example.com/m/user"`, "import cycle"},
		"panic":   {"func Panic() {}", "internal error in reslint on example.com/m/bad: the model visited Panic"},
		"error":   {"func Fail() {}", "the model visited Fail"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage+"-- bad/bad.go --\npackage bad\n"+broken.source+
				"\n-- user/user.go --\npackage user\n\nimport _ \"example.com/m/bad\"\n")
			for range 2 { // the second, cached run must fail too
				runReslint(t, dir).assertFindings(t, 2, "a/a.go:5").assertStderr(t, "example.com/m/bad", broken.message, "example.com/m/user")
				runReslint(t, dir, "./user").assertFindings(t, 2).assertStderr(t, broken.message)
			}
		})
	}
}

func TestMissingDependenciesGetOneMessage(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage+`
-- x/x.go --
package x

import _ "example.org/one"
-- y/y.go --
package y

import _ "example.org/two"
`)
	actual := runReslint(t, dir, "-format=github", "./x", "./y").assertStderr(t, "dependencies are missing", "example.org/one, example.org/two", "2 packages")
	assert.Equal(t, 2, strings.Count(actual.stderr, "reslint:"), "the failure and the coverage line")
	runReslint(t, dir).assertFindings(t, 2, "a/a.go:5")
}

func TestBrokenGoMod(t *testing.T) {
	runReslint(t, drivertest.CreateTree(t, "-- go.mod --\nmodul x\n"+riskyPackage)).assertFindings(t, 2).assertStderr(t, "go.mod:1")
}

func TestSettingsComeFromTheFlagThenTheVariableThenTheFile(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage+"-- loud.yaml --\n{}\n-- silent.yaml --\n"+disableAllSettings)
	runReslint(t, dir).assertFindings(t, 1, "a/a.go:5")
	drivertest.WriteFiles(t, dir, "-- .reslint.yaml --\n"+disableAllSettings)
	runReslint(t, dir).assertFindings(t, 0)
	t.Setenv(config.EnvVar, "loud.yaml")
	runReslint(t, dir).assertFindings(t, 1, "a/a.go:5")
	runReslint(t, dir, "-config=silent.yaml").assertFindings(t, 0)

	drivertest.WriteFiles(t, dir, "-- loud.yaml --\ndisabel: []\n")
	runReslint(t, dir).assertFindings(t, 2).assertStderr(t, "loud.yaml:1", "disable")
}

func TestExcludedPackagesMayBeBroken(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage+`
-- .reslint.yaml --
exclude: ["scripts/**", old]
-- scripts/s.go --
package main

func main() { undefined() }
-- old/go.mod --
not a module
-- old/o.go --
`+standaloneFile)
	runReslint(t, dir).assertFindings(t, 1, "a/a.go:5")
	runReslint(t, dir, "./scripts").assertFindings(t, exitFailed).assertStderr(t, "is excluded")
}

func TestBaseline(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage)
	runReslint(t, dir, "-write-baseline=base.json").assertFindings(t, 0).assertStderr(t, "recorded 1 finding in base.json")
	runReslint(t, dir, "-baseline=base.json").assertFindings(t, 0)

	drivertest.WriteFiles(t, dir, callerPackage+"\nfunc Later() { r.Go() }\n")
	runReslint(t, dir, "-baseline=base.json").assertFindings(t, 1, "a/a.go:7")

	saved := drivertest.ReadFile(t, dir, "base.json")
	drivertest.WriteFiles(t, dir, "-- a/broken.go --\npackage a\n\nvar _ = undefined\n")
	runReslint(t, dir, "-write-baseline=base.json").assertFindings(t, 2).assertStderr(t, "base.json was not written")
	assert.Equal(t, saved, drivertest.ReadFile(t, dir, "base.json"))
}

func TestWriteBaselineKeepsOutOfScopeEntries(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage+"-- gone/p.go --\n"+standaloneFile+"-- tagged/p.go --\n//go:build extra\n\n"+standaloneFile+
		"-- inner/go.mod --\nmodule example.org/inner\n-- inner/p.go --\n"+standaloneFile)
	runReslint(t, dir, "-tags=extra", "-write-baseline=base.json").assertFindings(t, 0).assertStderr(t, "recorded 4 findings")
	fullBaseline := drivertest.ReadFile(t, dir, "base.json")
	for args, message := range map[string]string{"./a": "kept 3", "./...": "kept 1", "./inner": "kept 3"} {
		runReslint(t, dir, "-write-baseline=base.json", args).assertFindings(t, 0).assertStderr(t, message)
		assert.Equal(t, fullBaseline, drivertest.ReadFile(t, dir, "base.json"), args)
		assert.Regexp(t, `^reslint: checked .*\n$`, runReslint(t, dir, "-baseline=base.json", args).assertFindings(t, 0).stderr, args)
	}

	require.NoError(t, os.RemoveAll(filepath.Join(dir, "gone")))
	drivertest.WriteFiles(t, dir, "-- a/a.go --\npackage a\n")
	runReslint(t, dir, "-baseline=base.json").assertFindings(t, 0).assertStderr(t, "has entries for 2 findings")
	runReslint(t, dir, "-write-baseline=base.json").assertFindings(t, 0).assertStderr(t, "recorded 1 finding in base.json, and kept 1")
	runReslint(t, dir, "-baseline=base.json", "-tags=extra").assertFindings(t, 0)
	assert.NotContains(t, drivertest.ReadFile(t, dir, "base.json"), "gone")
}
