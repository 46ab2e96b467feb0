package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/driver/drivertest"
)

const (
	unfixed = `package a

import (
	"errors"

	"example.com/m/r"
)

//fix:1+1

var Err = errors.New("kept")

func A() int {
	return r.Go() // kept too
}

func B() int { return r.Go() }
`
	fixed = `package a

import (
	"errors"
)

//fix:1+1

var Err = errors.New("kept")

func A() int {
	return 1 + 1 // kept too
}

func B() int { return 1 + 1 }
`
)

func TestFixFormatsAndReportsRemainingFindings(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+"-- a/a.go --\n"+unfixed+"-- p/p.go --\n"+standaloneFile)
	runReslint(t, dir, "-fix").assertFindings(t, 1, "p/p.go:6").assertStderr(t, "fixed 2 findings in 1 file")
	assert.Equal(t, fixed, drivertest.ReadFile(t, dir, "a/a.go"))
	runReslint(t, dir, "-fix", "./a").assertFindings(t, 0).assertStderr(t, "fixed 0 findings")
}

func TestFixPreservesLineEndingsBOMModeAndSymlink(t *testing.T) {
	addBOMAndCRLF := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	dir := drivertest.CreateTree(t, goMod+riskyPackage+"-- a/note.txt --\n-- _shared/a.go --\n"+addBOMAndCRLF(unfixed))
	target := filepath.Join(dir, "_shared", "a.go")
	require.NoError(t, os.Chmod(target, 0o640))
	require.NoError(t, os.Symlink(target, filepath.Join(dir, "a", "a.go")))

	runReslint(t, dir, "-fix").assertFindings(t, 0)

	assert.Equal(t, addBOMAndCRLF(fixed), drivertest.ReadFile(t, dir, "_shared/a.go"))
	info, err := os.Stat(target)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o640), info.Mode())
}

func TestDiffChangesNothingAndApplies(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+"-- a/my file.go --\n"+unfixed)
	actual := runReslint(t, dir, "-diff").assertStderr(t, "would fix 2 findings in 1 file, and leave 0")
	assert.Equal(t, 1, actual.code)
	assert.Equal(t, unfixed, drivertest.ReadFile(t, dir, "a/my file.go"))

	apply := exec.Command("git", "apply")
	apply.Dir, apply.Stdin = dir, strings.NewReader(actual.stdout)
	out, err := apply.CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Equal(t, fixed, drivertest.ReadFile(t, dir, "a/my file.go"))
}

func TestUnsoundFixesAreNotWritten(t *testing.T) {
	for _, replacement := range []string{"undefined", ")(", "(r.Go())"} {
		bad := "package bad\n\nimport \"example.com/m/r\"\n\nfunc F() int { return r.Go() }\n\n//fix:" + replacement + "\n"
		dir := drivertest.CreateTree(t, goMod+riskyPackage+"-- a/a.go --\n"+unfixed+"-- bad/bad.go --\n"+bad)
		runReslint(t, dir, "-fix").assertFindings(t, 1, "bad/bad.go:5")
		assert.Equal(t, bad, drivertest.ReadFile(t, dir, "bad/bad.go"))
		assert.Equal(t, fixed, drivertest.ReadFile(t, dir, "a/a.go"))
	}
}

func TestOverlappingFixesAreAppliedSequentially(t *testing.T) {
	const source = "package a\n\nimport \"example.com/m/r\"\n\n//fix:0\n//declare:var _ = 0\n\nfunc F() int { return r.Go() * r.Go() }\n"
	dir := drivertest.CreateTree(t, goMod+riskyPackage+"-- a.go --\n"+source)
	runReslint(t, dir, "-fix").assertFindings(t, 0).assertStderr(t, "fixed 2 findings")
	assert.Equal(t, 2, strings.Count(drivertest.ReadFile(t, dir, "a.go"), "\nvar _ = 0\n"))
}

func TestOnlyOneOfTwoConflictingFixesIsApplied(t *testing.T) {
	source := func(name string) string {
		return "-- " + name + ".go --\npackage a\n\nimport \"example.com/m/r\"\n\nfunc " + name +
			"() int { return r.Go() }\n\n//fix:hoisted\n//declare:var hoisted = 0\n"
	}
	dir := drivertest.CreateTree(t, goMod+riskyPackage+source("a")+source("b"))
	runReslint(t, dir, "-fix").assertFindings(t, 1, "b.go:5").assertStderr(t, "fixed 1 finding")
	runReslint(t, dir).assertFindings(t, 1, "b.go:5")
}

func TestFixSkipsBaselinedFindings(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+"-- a/a.go --\n"+unfixed)
	runReslint(t, dir, "-write-baseline=base.json").assertFindings(t, 0)
	drivertest.WriteFiles(t, dir, "-- b/a.go --\n"+unfixed)

	runReslint(t, dir, "-fix", "-baseline=base.json").assertFindings(t, 0)

	assert.Equal(t, unfixed, drivertest.ReadFile(t, dir, "a/a.go"))
	assert.Equal(t, fixed, drivertest.ReadFile(t, dir, "b/a.go"))
}

func TestFixDoesNotRedeclareNameInUnanalyzedFile(t *testing.T) {
	const source = "-- a.go --\npackage a\n\nimport \"example.com/m/r\"\n\nfunc A() int { return r.Go() }\n\n//fix:hoisted\n//declare:var hoisted = 0\n"
	for _, other := range []string{"a_test.go", "a_plan9.go"} {
		dir := drivertest.CreateTree(t, goMod+riskyPackage+source+"-- "+other+" --\npackage a\n\nfunc hoisted() {}\n")
		runReslint(t, dir, "-fix").assertFindings(t, 1, "a.go:5").assertStderr(t, "fixed 0 findings")
	}
	dir := drivertest.CreateTree(t, goMod+riskyPackage+source+"-- a_test.go --\npackage a_test\n\nfunc hoisted() {}\n")
	runReslint(t, dir, "-fix").assertFindings(t, 0).assertStderr(t, "fixed 1 finding")
}

func TestFixDoesNotEditDependencies(t *testing.T) {
	const source = standaloneFile + "\n//fix:println()\n"
	dir := drivertest.CreateTree(t, goMod+"\nrequire example.org/lib v1.0.0\n\nreplace example.org/lib => ./_lib\n"+
		"-- _lib/go.mod --\nmodule example.org/lib\n-- _lib/p.go --\n"+source)
	runReslint(t, dir, "-fix", "example.org/lib").assertFindings(t, 1, "_lib/p.go:6")
	assert.Equal(t, source, drivertest.ReadFile(t, dir, "_lib/p.go"))
	runReslint(t, dir, "-fix", "./_lib").assertFindings(t, 0).assertStderr(t, "fixed 1 finding")
}

func TestFixWritesNothingIfAFileIsReadOnly(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+"-- a/a.go --\n"+unfixed+"-- b/a.go --\n"+unfixed)
	require.NoError(t, os.Chmod(filepath.Join(dir, "b", "a.go"), 0o444))
	runReslint(t, dir, "-fix").assertFindings(t, 2).assertStderr(t, "nothing was fixed", "read-only")
	assert.Equal(t, unfixed, drivertest.ReadFile(t, dir, "a/a.go"))
}
