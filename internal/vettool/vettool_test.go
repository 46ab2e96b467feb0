package vettool

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/drivertest"
)

// TestMain lets the real go vet run this test binary as its tool.
func TestMain(m *testing.M) {
	if IsVetInvocation(os.Args[1:]) {
		runTool(new(drivertest.Analyzers).NewSuite)
	}
	cacheDir, err := os.MkdirTemp("", "reslint-cache")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(cacheDir) }()
	_ = os.Setenv("RESLINT_CACHE", cacheDir)
	m.Run()
}

// The packages import nothing from the standard library, which vet would have to analyze.
const (
	standaloneFile     = "package b\n\n// Go is risky.\nfunc Go() {}\n\nfunc Use() { Go() }\n"
	twoPackageModule   = drivertest.GoMod + "-- b/b.go --\n" + standaloneFile + "-- a/a.go --\npackage a\n\nimport \"example.com/m/b\"\n\nfunc A() { b.Use() }\n"
	disableAllSettings = "disable: [all]\n"
)

type vetResult struct {
	passed    bool
	output    string
	locations []string
}

var locationPattern = regexp.MustCompile(`(?m)^(?:\./)?(\S+\.go:\d+):\d+: reaches`)

func runVet(t *testing.T, dir, settings string, args ...string) vetResult {
	t.Helper()
	tool, err := os.Executable()
	require.NoError(t, err)
	command := exec.Command("go", append([]string{"vet", "-vettool=" + tool}, args...)...)
	command.Dir = dir
	command.Env = append(command.Environ(), config.EnvVar+"="+settings, "GOFLAGS=", "GOWORK=", "GOPROXY=off", "GORACE=atexit_sleep_ms=0")
	out, err := command.CombinedOutput()
	result := vetResult{passed: err == nil, output: string(out)}
	for _, match := range locationPattern.FindAllStringSubmatch(result.output, -1) {
		result.locations = append(result.locations, match[1])
	}
	slices.Sort(result.locations)
	return result
}

func (o vetResult) assertFindings(t *testing.T, locations ...string) {
	t.Helper()
	assert.Equal(t, locations, o.locations, o.output)
	assert.Equal(t, len(locations) == 0, o.passed, o.output)
}

func (o vetResult) assertFailure(t *testing.T, message string) {
	t.Helper()
	assert.False(t, o.passed)
	assert.Contains(t, o.output, message)
}

func TestPackageFirstAnalyzedAsImportKeepsItsFindings(t *testing.T) {
	dir := drivertest.CreateTree(t, twoPackageModule)
	runVet(t, dir, "", "./a").assertFindings(t, "a/a.go:5")
	runVet(t, dir, "", "./b").assertFindings(t, "b/b.go:6")
	runVet(t, dir, "", "./...").assertFindings(t, "a/a.go:5", "b/b.go:6")
}

func TestPackageIsReportedOnceWithAndWithoutTests(t *testing.T) {
	dir := drivertest.CreateTree(t, twoPackageModule+"-- b/b_test.go --\npackage b\n\nvar InTest = 1\n")
	runVet(t, dir, "", "./...").assertFindings(t, "a/a.go:5", "b/b.go:6")
	require.NoError(t, os.Remove(filepath.Join(dir, "b", "b_test.go")))
	runVet(t, dir, "", "./b").assertFindings(t, "b/b.go:6")
}

func TestTestsBehindATagDoNotHideFindings(t *testing.T) {
	dir := drivertest.CreateTree(t, twoPackageModule+"-- b/b_test.go --\n//go:build !short\n\npackage b\n\nvar InTest = 1\n")
	runVet(t, dir, "", "./a").assertFindings(t, "a/a.go:5")
	runVet(t, dir, "", "-tags=short", "./b").assertFindings(t, "b/b.go:6")
}

func TestEditingTheSettingsChangesTheNextRun(t *testing.T) {
	dir := drivertest.CreateTree(t, twoPackageModule+"-- .reslint.yaml --\n"+disableAllSettings+"-- other.yaml --\n"+disableAllSettings)
	runVet(t, dir, "", "./b").assertFindings(t)
	drivertest.WriteFiles(t, dir, "-- .reslint.yaml --\n{}\n")
	runVet(t, dir, "", "./b").assertFindings(t, "b/b.go:6")

	other := filepath.Join(dir, "other.yaml")
	runVet(t, dir, other, "./b").assertFindings(t)
	drivertest.WriteFiles(t, dir, "-- other.yaml --\n{}\n")
	runVet(t, dir, other, "./b").assertFindings(t, "b/b.go:6")
	runVet(t, dir, "other.yaml", "./b").assertFailure(t, "must be an absolute path")
}

func TestEachWorkspaceMemberHasItsOwnSettings(t *testing.T) {
	dir := drivertest.CreateTree(t, drivertest.GoMod+"-- go.work --\ngo 1.27\n\nuse .\nuse ./b\n"+
		"-- b/go.mod --\nmodule example.com/b\n-- b/b.go --\n"+standaloneFile+"-- b/.reslint.yaml --\n"+disableAllSettings)
	runVet(t, dir, "", "./b").assertFindings(t)
	drivertest.WriteFiles(t, dir, "-- b/.reslint.yaml --\n{}\n")
	runVet(t, dir, "", "./b").assertFindings(t, "b/b.go:6")
}

func TestFailuresAreNeverCachedAsPasses(t *testing.T) {
	for edit, message := range map[string]string{
		"-- .reslint.yaml --\ndisabel: []\n":            ".reslint.yaml:1",
		"-- b/more.go --\npackage b\nfunc Fail() {}\n":  "example.com/m/b: model: the model visited Fail",
		"-- b/more.go --\npackage b\nfunc Panic() {}\n": "internal error on example.com/m/b",
	} {
		dir := drivertest.CreateTree(t, twoPackageModule+"-- .reslint.yaml --\n"+disableAllSettings)
		runVet(t, dir, "", "./...").assertFindings(t)
		drivertest.WriteFiles(t, dir, edit)
		for range 2 {
			runVet(t, dir, "", "./...").assertFailure(t, message)
		}
	}
}

func TestFirstPartySettingAppliesToDependencies(t *testing.T) {
	dir := drivertest.CreateTree(t, drivertest.GoMod+drivertest.RequireVendored("example.org/b", "example.org/b")+
		"-- vendor/example.org/b/b.go --\n"+standaloneFile+"-- a.go --\npackage a\n\nimport \"example.org/b\"\n\nfunc A() { b.Use() }\n")
	runVet(t, dir, "", ".").assertFindings(t)
	drivertest.WriteFiles(t, dir, "-- .reslint.yaml --\nfirst-party: [example.org/b]\n")
	runVet(t, dir, "", ".").assertFindings(t, "a.go:5")

	t.Setenv("RESLINT_CACHE", "off")
	drivertest.WriteFiles(t, dir, "-- more.go --\npackage a\n")
	runVet(t, dir, "", ".").assertFindings(t, "a.go:5")
}

func TestPackageWithOtherFilesThanTheRecordIsCheckedAlone(t *testing.T) {
	dir := drivertest.CreateTree(t, twoPackageModule+"-- b/extra.go --\n//go:build extra\n\npackage b\n\nfunc Extra() { Go() }\n")
	runVet(t, dir, "", "-tags=extra", "./b").assertFindings(t, "b/b.go:6", "b/extra.go:5")
}

func TestFixEditsOnlyTheNamedPackages(t *testing.T) {
	const fixable = standaloneFile + "\n//fix:println()\n"
	dir := drivertest.CreateTree(t, twoPackageModule+"-- b/b.go --\n"+fixable)
	runVet(t, dir, "", "-fix", "./a").assertFindings(t)
	assert.Equal(t, fixable, drivertest.ReadFile(t, dir, "b/b.go"))
	runVet(t, dir, "", "-fix", "./b").assertFindings(t)
	assert.Contains(t, drivertest.ReadFile(t, dir, "b/b.go"), "func Use() { println() }")
}
