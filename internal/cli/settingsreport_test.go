package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/driver/drivertest"
)

func TestRunThatChecksNothingFails(t *testing.T) {
	for settings, expected := range map[string]string{
		"disable: [all]":     "nothing was checked: every rule is disabled; see .reslint.yaml",
		`exclude: ["**"]`:    "nothing was checked: every package that ./... matches is excluded; see .reslint.yaml",
		"extends: base.yaml": "every rule is disabled; see .reslint.yaml, base.yaml",
	} {
		dir := drivertest.CreateTree(t, unprotected+"-- base.yaml --\ndisable: [all]\n-- .reslint.yaml --\n"+settings+"\n")
		runWithRealRules(t, dir).assertFindings(t, exitFailed).assertStderr(t, expected)
		runWithRealRules(t, dir, "-write-baseline=base.json").assertFindings(t, exitFailed)
		assert.NoFileExists(t, filepath.Join(dir, "base.json"))
	}
	runWithRealRules(t, drivertest.CreateTree(t, unprotected), "-disable=all").assertFindings(t, exitFailed).assertStderr(t, "see -disable")
}

func TestExtendingFileOverridesRulesAndSeverities(t *testing.T) {
	const base = "-- base.yaml --\n{disable: [all], enable: [R-RES-WHERE-1, R-RES-TO-2], severity: [{rule: R-RES-WHERE-1, level: error}]}\n"
	for own, expected := range map[string]int{"": 1, "disable: [whereprot]": 0, "severity: [{rule: all, level: warning}]": 1} {
		dir := drivertest.CreateTree(t, unprotected+base+"-- .reslint.yaml --\nextends: base.yaml\n"+own+"\n")
		assert.Equal(t, expected, strings.Count(runWithRealRules(t, dir).stdout, "(R-RES-WHERE-1)"), own)
	}
}

func TestSettingsThatMatchNothingAreReported(t *testing.T) {
	dir := drivertest.CreateTree(t, goMod+`
-- guard/guard.go --
package guard

import _ "net/url"

type Guard[T any] struct{}

func (*Guard[T]) Run(func()) {}

type Runner interface{ Execute(func()) }

func Protect(func()) {}
-- tagged/p.go --
//go:build extra

package tagged
-- base.yaml --
layers: {core: [elsewhere]}
policies: [{func: example.org/lib.Run, provides: [retry]}, {func: example.com/m/guard.Gone, provides: [retry]}]
-- .reslint.yaml --
extends: base.yaml
exclude: ["**/mocks/**", "tagged/**", "tolos/**"]
layers: {core: ["./guard/", ".", "{tagged,x}/**"], clients: ["gaurd/**"]}
outbound: [net, net/ulr]
policies:
  - {func: example.com/m/guard.Guard.Run, provides: [retry]}
  - {func: example.com/m/guard.Runner.Execute, provides: [retry]}
  - {func: example.com/m/guard.Protcet, provides: [retry]}
  - {func: example.com/m/gone.Protect, provides: [retry]}
`)
	assert.Equal(t, `reslint: .reslint.yaml:2: exclude: "tolos/**" matches no directory of the module
reslint: .reslint.yaml:3: layers.clients: "gaurd/**" matches no directory of the module; did you mean "guard"?
reslint: .reslint.yaml:4: outbound: "net/ulr" matches no package that the module has or imports; did you mean "net/url"?
reslint: .reslint.yaml:8: policies.func: "example.com/m/guard.Protcet" is not declared in example.com/m/guard; did you mean Protect?
reslint: .reslint.yaml:9: policies.func: "example.com/m/gone.Protect" is in no package that the module has or imports
reslint: base.yaml:2: policies.func: "example.com/m/guard.Gone" is not declared in example.com/m/guard
`, strings.Split(runReslint(t, dir).assertFindings(t, exitClean).stderr, "reslint: checked")[0])
}

func TestSharedSettingsMayMatchInAnyModule(t *testing.T) {
	dir := drivertest.CreateTree(t, "-- .git/HEAD --\n-- .reslint.yaml --\nlayers: {core: [model]}\n"+
		"-- a/go.mod --\nmodule example.com/a\n-- a/model/p.go --\npackage p\nvar V int\n-- b/go.mod --\nmodule example.com/b\n-- b/p.go --\npackage p\nvar V int\n")
	for _, args := range [][]string{{"-C", dir}, {"-C", filepath.Join(dir, "b")}, {"./b/..."}} {
		assert.Regexp(t, `^reslint: checked .*\n$`, runReslint(t, dir, args...).stderr, args)
	}
}

func TestSettingsFilesAreNamed(t *testing.T) {
	const repository = "-- repo/.git/HEAD --\n-- repo/go.mod --\nmodule example.com/m\n-- repo/p.go --\npackage p\n"
	dir := drivertest.CreateTree(t, repository+"-- .reslint.yaml --\ngateway: false\n")
	runReslint(t, filepath.Join(dir, "repo")).assertFindings(t, exitClean).assertStderr(t, filepath.Join(dir, ".reslint.yaml")+", which is outside the repository")

	dir = drivertest.CreateTree(t, repository+"-- repo/reslint.yaml --\ngateway: false\n")
	runReslint(t, filepath.Join(dir, "repo")).assertStderr(t, "reslint.yaml is not read; rename it to .reslint.yaml")
	assert.Regexp(t, `^reslint: checked .*\n$`, runReslint(t, filepath.Join(dir, "repo"), "-config=reslint.yaml").stderr)
}
