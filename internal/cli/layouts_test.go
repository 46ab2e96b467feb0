package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/driver/drivertest"
	"github.com/reslint/reslint/internal/driver/listing"
)

// withLibrary is a module that depends on example.org/lib, whose files go in vendor/example.org/lib.
var withLibrary = goMod + drivertest.RequireVendored("example.org/lib", "example.org/lib", "example.org/lib/inner")

func readGoEnv(t *testing.T) listing.Env {
	t.Helper()
	env, err := listing.ReadEnv(t.Context(), "")
	require.NoError(t, err)
	return env
}

func TestBuildTags(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+"-- p/p.go --\n//go:build one && two\n\n"+standaloneFile)
	runReslint(t, dir).assertFindings(t, 0)
	runReslint(t, dir, "-tags=one,two").assertFindings(t, 1, "p/p.go:8")
	runReslint(t, dir, "./p").assertFindings(t, 2).assertStderr(t, "build constraints exclude")
	t.Setenv("GOFLAGS", "-tags=one,two")
	runReslint(t, dir).assertFindings(t, 1, "p/p.go:8")
}

func TestOtherOperatingSystem(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+"-- p/p_plan9.go --\n"+standaloneFile)
	runReslint(t, dir).assertFindings(t, 0)
	t.Setenv("GOOS", "plan9")
	t.Setenv("GOARCH", "386")
	runReslint(t, dir).assertFindings(t, 1, "p/p_plan9.go:6")
}

func TestMissingEmbeddedFileAndInvalidTestBodiesAreIgnored(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+"-- p.go --\n"+standaloneFile+`
-- assets.go --
package p

import "embed"

//go:embed dist
var assets embed.FS
-- p_test.go --
package p

import "example.org/absent"

func broken( {
`)
	runReslint(t, dir).assertFindings(t, 1, "p.go:6")
}

func TestWindowsLineEndingsAndByteOrderMark(t *testing.T) {
	addBOMAndCRLF := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	dir := drivertest.CreateTree(t, withLibrary+"-- vendor/example.org/lib/p.go --\n"+addBOMAndCRLF(standaloneFile)+
		"-- a.go --\n"+addBOMAndCRLF("package a\n\nimport \"example.org/lib\"\n\nfunc A() { p.Go() }\n"))
	runReslint(t, dir).assertFindings(t, 1, "a.go:5")
}

func TestSymlinks(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage+"-- _shared/p.go --\n"+standaloneFile+"-- p/note.txt --\n")
	link := filepath.Join(filepath.Dir(dir), "link")
	require.NoError(t, os.Symlink(filepath.Join(dir, "a"), link))
	require.NoError(t, os.Symlink("../_shared/p.go", filepath.Join(dir, "p", "p.go")))
	require.NoError(t, os.Symlink("..", filepath.Join(dir, "p", "loop")))

	runReslint(t, link).assertFindings(t, 1, "a.go:5")
	runReslint(t, dir).assertFindings(t, 1, "a/a.go:5", "p/p.go:6")
	require.NoError(t, os.Symlink(dir, link+"-root"))
	runReslint(t, dir, link+"-root/...").assertFindings(t, 1, "a/a.go:5", "p/p.go:6")
	drivertest.WriteFiles(t, dir, "-- _shared/p.go --\n\n"+standaloneFile)
	runReslint(t, dir, "./p").assertFindings(t, 1, "p/p.go:7")
}

func TestDependenciesAreLoadedWithoutFunctionBodies(t *testing.T) {
	dir := drivertest.CreateTree(t, withLibrary+`
-- vendor/example.org/lib/inner/inner.go --
package inner

type Conn[T any] struct{}

// Send is risky.
func (*Conn[T]) Send(T) {}
-- vendor/example.org/lib/lib.go --
package lib

import . "example.org/lib/inner"

type Client = Conn[string]

func Dial() *Client { return nil }

func Wrapped() { Dial().Send("") }
-- a.go --
package a

import "example.org/lib"

func A() { lib.Dial().Send("") }

func B() { lib.Wrapped() }
-- shared.yaml --
first-party: [example.org/lib]
`)
	runReslint(t, dir).assertFindings(t, 1, "a.go:5")
	runReslint(t, dir, "-config=shared.yaml").assertFindings(t, 1, "a.go:5", "a.go:7")
	runReslint(t, dir, "example.org/lib").assertFindings(t, 1, "vendor/example.org/lib/lib.go:9")

	const vendored = "vendor/example.org/lib/inner/inner.go"
	drivertest.WriteFiles(t, dir, "-- "+vendored+" --\n"+strings.Replace(drivertest.ReadFile(t, dir, vendored), "risky", "sound", 1))
	runReslint(t, dir).assertFindings(t, 0)
}

func TestDependencyTypeErrorFailsOnlyItsUsers(t *testing.T) {
	dir := drivertest.CreateTree(t, withLibrary+`
-- vendor/example.org/lib/lib.go --
package lib

func Good() {}

func Bad() Undefined { panic(0) }
-- good/g.go --
package good

import "example.org/lib"

func G() { lib.Good() }
-- bad/b.go --
package bad

import "example.org/lib"

func B() { lib.Bad().Close() }
`)
	runReslint(t, dir, "./good").assertFindings(t, 0)
	runReslint(t, dir, "./bad").assertFindings(t, 2).assertStderr(t, "a dependency does not compile", "undefined: Undefined")
}

func TestCgo(t *testing.T) {
	if readGoEnv(t)["CGO_ENABLED"] != "1" {
		t.Skip("cgo is off")
	}
	dir := drivertest.CreateTree(t, withLibrary+riskyPackage+`
-- vendor/example.org/lib/lib.go --
package lib

// #define LIMIT 3
import "C"

const Limit = int(C.LIMIT)

type Code C.int

// Go is risky.
func Go(n int) {}
-- own/answer.h --
static int answer(void) { return 42; }
-- own/own.go --
package own

// #include "answer.h"
import "C"
import "example.com/m/r"

func Own() int { return int(C.answer()) + r.Go() }
-- plain/plain.go --
package plain

import "example.org/lib"

func Plain() { lib.Go(1) }
-- typed/typed.go --
package typed

import "example.org/lib"

func Typed(code lib.Code) { lib.Go(len([lib.Limit]int{}) + int(code)) }
`)
	for range 2 {
		runReslint(t, dir).assertFindings(t, 1, "own/own.go:7", "plain/plain.go:5", "typed/typed.go:5")
	}
	drivertest.WriteFiles(t, dir, "-- own/answer.h --\n")
	runReslint(t, dir, "./own").assertFindings(t, 2).assertStderr(t, "example.com/m/own", "C.answer")

	// The package plain uses no declaration that requires cgo.
	drivertest.WriteFiles(t, dir, "-- vendor/example.org/lib/absent.go --\npackage lib\n\n// #include <absent.h>\nimport \"C\"\n")
	runReslint(t, dir, "./plain").assertFindings(t, 1, "plain/plain.go:5")
	runReslint(t, dir, "./typed").assertFindings(t, 2).assertStderr(t, "absent.h")
}

func TestTypedConstantFromMissingCLibraryNeedsNoCgo(t *testing.T) {
	if readGoEnv(t)["CGO_ENABLED"] != "1" {
		t.Skip("cgo is off")
	}
	dir := drivertest.CreateTree(t, withLibrary+`
-- vendor/example.org/lib/lib.go --
package lib

// #include <absent_library.h>
import "C"

type Level int

const Warning Level = C.LEVEL_WARNING

// Go is risky.
func Go(level Level) {}
-- plain/plain.go --
package plain

import "example.org/lib"

func Plain() { lib.Go(lib.Warning) }
`)
	runReslint(t, dir).assertFindings(t, 1, "plain/plain.go:5")
}

func TestCgoFilesFailWithoutCCompiler(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+"-- net/n.go --\npackage n\n\nimport \"net\"\n\nvar _ = net.Dial\n"+
		"-- own/own.go --\npackage own\n\nimport \"C\"\n")
	t.Setenv("PATH", filepath.Join(readGoEnv(t)["GOROOT"], "bin"))
	t.Setenv("CC", "")
	t.Setenv("CGO_ENABLED", "")
	runReslint(t, dir, "./net").assertFindings(t, 0)
	runReslint(t, dir).assertFindings(t, 2).assertStderr(t, "example.com/m/own", "C compiler", "CGO_ENABLED=0")
	t.Setenv("CGO_ENABLED", "0")
	runReslint(t, dir).assertFindings(t, 0)
}

func TestEveryModuleOfARepositoryIsLintedWithItsOwnSettings(t *testing.T) {
	module := func(name string) string {
		return "-- " + name + "/go.mod --\nmodule example.com/" + name + "\n\ngo 1.27\n-- " + name + "/p.go --\n" + standaloneFile
	}
	dir := drivertest.CreateTree(t, module("one")+module("one/inner")+module("two")+module("two/testdata")+module("quiet")+
		"-- quiet/.reslint.yaml --\n"+disableAllSettings+
		"-- tools/go.mod --\nmodule tools\n-- tools/tools.go --\npackage tools\n\nimport _ \"example.org/absent\"\n")
	all := []string{"one/inner/p.go:6", "one/p.go:6", "two/p.go:6"}
	runReslint(t, dir).assertFindings(t, 1, all...)
	runReslint(t, dir, "./one", "./two/...").assertFindings(t, 1, "one/p.go:6", "two/p.go:6")

	drivertest.WriteFiles(t, dir, goMod) // a root module with no package of its own
	runReslint(t, dir).assertFindings(t, 1, all...)

	drivertest.WriteFiles(t, dir, "-- two/go.mod --\nmodul two\n")
	runReslint(t, dir).assertFindings(t, 2, all[:2]...).assertStderr(t, "the module in two", "go.mod:1")

	t.Setenv("GOTOOLCHAIN", "auto")
	drivertest.WriteFiles(t, dir, "-- two/go.mod --\nmodule two\n\ngo 1.999.0\n")
	runReslint(t, dir).assertFindings(t, 2, all[:2]...).assertStderr(t, "the module in two", "1.999.0")
}

func TestUnreadableDirectoryIsReported(t *testing.T) {
	dir := drivertest.CreateTree(t, "-- m/go.mod --\nmodule example.com/m\n-- m/p.go --\npackage p\n\nfunc F() {}\n")
	require.NoError(t, os.Mkdir(filepath.Join(dir, "empty"), 0o777))
	runReslint(t, dir).assertFindings(t, 0) // fills the cache

	// File permissions do not apply to root, so the test exceeds the path length limit instead.
	deep := strings.Repeat(strings.Repeat("d", 200)+"/", 21)
	root, err := os.OpenRoot(dir)
	require.NoError(t, err)
	defer func() { require.NoError(t, root.Close()) }()
	for _, top := range []string{"m/inside", "outside"} {
		require.NoError(t, root.MkdirAll(top+"/"+deep, 0o777))
		runReslint(t, dir).assertFindings(t, 2).assertStderr(t, filepath.Base(top), "too long")
		require.NoError(t, root.RemoveAll(top))
	}
}

func TestWorkspace(t *testing.T) {
	dir := drivertest.CreateTree(t, `
-- go.work --
go 1.27

use (
	./app
	./lib
)
-- app/go.mod --
module example.com/app

go 1.27
-- app/a.go --
package a

import "example.com/lib"

func A() { p.Use() }
-- lib/go.mod --
module example.com/lib

go 1.27
-- lib/p.go --
`+standaloneFile+`
-- outside/go.mod --
module example.com/outside
-- outside/p.go --
`+standaloneFile)
	runReslint(t, dir).assertFindings(t, 1, "app/a.go:5", "lib/p.go:6", "outside/p.go:6")
	runReslint(t, dir, "example.com/lib/...").assertFindings(t, 1, "lib/p.go:6")
	runReslint(t, filepath.Join(dir, "app")).assertFindings(t, 1, "a.go:5")
}

func TestLocallyReplacedModuleIsFirstPartyWithItsOwnSettings(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+"\nrequire example.org/lib v1.0.0\n\nreplace example.org/lib => ./_lib\n"+`
-- _lib/go.mod --
module example.org/lib

go 1.27
-- _lib/lib.go --
package lib

import "net/http"

func Pay(client *http.Client, request *http.Request) (*http.Response, error) { return client.Do(request) }
-- pay/pay.go --
package pay

import (
	"net/http"

	"example.org/lib"
)

func Pay(client *http.Client, request *http.Request) { lib.Pay(client, request) }
`)
	args := []string{"-disable=all", "-enable=R-RES-WHERE-1"}
	runWithRealRules(t, dir, args...).assertFindings(t, 0)
	drivertest.WriteFiles(t, dir, "-- .reslint.yaml --\noutbound: [example.org/lib]\n-- _lib/.reslint.yaml --\n{}\n")
	runWithRealRules(t, dir, args...).assertFindings(t, 1, "pay/pay.go:9")
	drivertest.WriteFiles(t, dir, "-- .reslint.yaml --\n{}\n")
	drivertest.WriteFiles(t, dir, "-- _lib/.reslint.yaml --\nlayers: {clients: [.]}\n")
	runWithRealRules(t, dir, args...).assertFindings(t, 1, "pay/pay.go:9")
	drivertest.WriteFiles(t, dir, "-- _lib/.reslint.yaml --\nlayer: {}\n")
	runWithRealRules(t, dir, args...).assertFindings(t, 2).assertStderr(t, "_lib/.reslint.yaml:1")
}

func TestBrokenMainOutsideThePatternsIsNamedAsNotLinked(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+riskyPackage+callerPackage+`
-- cmd/importer/main.go --
package main

import "example.com/m/a"

func main() { a.Undefined() }
-- cmd/unrelated/main.go --
package main

func main() { undefined() }
-- library/library.go --
package library

import "example.org/absent"
`)
	for range 2 {
		actual := runReslint(t, dir, "./a").assertFindings(t, 1, "a/a.go:5").assertStderr(t, "not linked", "example.com/m/cmd/importer", "a.Undefined")
		require.NotContains(t, actual.stderr, "unrelated")
		require.NotContains(t, actual.stderr, "absent")
	}
	runReslint(t, dir, "./r").assertFindings(t, 0).assertStderr(t, "not linked")
}

func TestStandardLibrary(t *testing.T) {
	runReslint(t, filepath.Join(readGoEnv(t)["GOROOT"], "src"), "./container/...", "./unsafe", "./iter", "./vendor/golang.org/x/net/dns/...").assertFindings(t, 0)
}
