package config_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
	"golang.org/x/tools/txtar"

	"github.com/reslint/reslint/internal/config"
)

// writeTree writes a txtar archive with a module in svc, and returns its directory.
func writeTree(t *testing.T, archive string) string {
	t.Helper()
	for name, value := range map[string]string{config.EnvVar: "", "GOPROXY": "off", "GOFLAGS": "", "GOWORK": ""} {
		t.Setenv(name, value)
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for _, file := range txtar.Parse([]byte("-- svc/go.mod --\nmodule example.com/svc\ngo 1.27\n" + archive)).Files {
		path := filepath.Join(root, file.Name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, file.Data, 0o600))
	}
	return root
}

func TestExtendsMergesSettings(t *testing.T) {
	root := writeTree(t, `
-- svc/.reslint.yaml --
extends: ../platform/team.yaml
exclude: [tools]
dto: {protobuf: false}
systems: [{name: bank, packages: [own]}]
policies: [{func: a.com/g.Run, provides: [timeout, breaker]}]
-- platform/team.yaml --
extends: shared/company.yaml
gateway: false
-- platform/shared/company.yaml --
baseline: accepted.json
gateway: true
exclude: ["**/mocks/**"]
dto: {protobuf: true}
first-party: [a.com/platform]
outbound: [a.com/sdk]
layers: {core: [c], repositories: [r], clients: [l]}
systems: [{name: bank, kind: external, packages: [inherited]}]
policies: [{func: a.com/g.Run, provides: [breaker, timeout]}]
`)
	settings, err := config.Resolve("", filepath.Join(root, "svc"), names)
	require.NoError(t, err)
	assert.EqualExportedValues(t, config.Settings{
		Extends: "../platform/team.yaml", Baseline: filepath.Join(root, "svc", "accepted.json"), Gateway: new(false),
		Exclude: config.Globs{"tools", "**/mocks/**"}, FirstParty: config.Prefixes{"a.com/platform"}, Outbound: config.Prefixes{"a.com/sdk"},
		Layers:  config.Layers{Core: config.Globs{"c"}, Repositories: config.Globs{"r"}, Clients: config.Globs{"l"}},
		Systems: []config.System{{Name: "bank", Packages: config.Globs{"own"}}, {Name: "bank", Kind: "external", Packages: config.Globs{"inherited"}}},
		Policies: []config.Policy{
			{Func: "a.com/g.Run", Provides: []string{"timeout", "breaker"}}, {Func: "a.com/g.Run", Provides: []string{"breaker", "timeout"}},
		},
	}, settings)

	require.NoError(t, os.WriteFile(filepath.Join(root, "platform", "team.yaml"), []byte("{extends: shared/company.yaml, gateway: false, enable: [all]}"), 0o600))
	edited, err := config.Resolve("", filepath.Join(root, "svc"), names)
	require.NoError(t, err)
	assert.NotEqual(t, settings.Digest(), edited.Digest())
}

func TestEmptyBaselineOverridesAnInheritedOne(t *testing.T) {
	root := writeTree(t, "-- svc/.reslint.yaml --\n{extends: base.yaml, baseline: ''}\n-- svc/base.yaml --\nbaseline: accepted.json\n")
	settings, err := config.Resolve("", filepath.Join(root, "svc"), names)
	require.NoError(t, err)
	assert.Empty(t, settings.Baseline)
}

const (
	extendsModule  = "-- svc/.reslint.yaml --\nextends: example.com/platform/lint/reslint.yaml\n"
	platformModule = "-- platform/go.mod --\nmodule example.com/platform\ngo 1.27\n-- platform/lint/reslint.yaml --\ngateway: false\n"
	requiringGoMod = "-- svc/go.mod --\nmodule example.com/svc\ngo 1.27\nrequire example.com/platform v1.0.0\n"
	replacingGoMod = requiringGoMod + "replace example.com/platform => ../platform\n"
)

func TestExtendsFindsAFileInAModule(t *testing.T) {
	for name, archive := range map[string]string{
		"replaced":              extendsModule + replacingGoMod + platformModule,
		"workspace member":      extendsModule + platformModule + "-- go.work --\ngo 1.27\nuse ./svc\nuse ./platform\n",
		"outside the workspace": extendsModule + replacingGoMod + platformModule + "-- go.work --\ngo 1.27\nuse ./other\n-- other/go.mod --\nmodule other\ngo 1.27\n",
		"above the module":      "-- .reslint.yaml --\nextends: example.com/platform/lint/reslint.yaml\n" + replacingGoMod + platformModule,
		"vendored": extendsModule + requiringGoMod + "-- svc/vendor/example.com/platform/lint/reslint.yaml --\ngateway: false\n" +
			"-- svc/vendor/modules.txt --\n# example.com/platform v1.0.0\n## explicit; go 1.27\nexample.com/platform/lint\n",
	} {
		t.Run(name, func(t *testing.T) {
			settings, err := config.Resolve("", filepath.Join(writeTree(t, archive), "svc"), names)
			require.NoError(t, err)
			assert.False(t, settings.BehindGateway())
		})
	}
}

func TestExtendsDownloadsARequiredModule(t *testing.T) {
	root := writeTree(t, extendsModule+requiringGoMod+platformModule+`
-- proxy/example.com/platform/@v/v1.0.0.info --
{"Version": "v1.0.0"}
-- proxy/example.com/platform/@v/v1.0.0.mod --
module example.com/platform
go 1.27
`)
	archive, err := os.Create(filepath.Join(root, "proxy", "example.com", "platform", "@v", "v1.0.0.zip"))
	require.NoError(t, err)
	require.NoError(t, zip.CreateFromDir(archive, module.Version{Path: "example.com/platform", Version: "v1.0.0"}, filepath.Join(root, "platform")))
	require.NoError(t, archive.Close())
	for name, value := range map[string]string{
		"GOPROXY": "file://" + filepath.ToSlash(root) + "/proxy", "GOMODCACHE": filepath.Join(root, "cache"), "GOFLAGS": "-modcacherw", "GOSUMDB": "off",
	} {
		t.Setenv(name, value)
	}
	for _, state := range []string{"not downloaded", "in the module cache"} {
		settings, err := config.Resolve("", filepath.Join(root, "svc"), names)
		require.NoError(t, err, state)
		assert.False(t, settings.BehindGateway(), state)
		t.Setenv("GOPROXY", "off")
	}
}

func TestExtendsErrorsNameTheirCause(t *testing.T) {
	const own = "-- svc/.reslint.yaml --\n"
	for archive, expected := range map[string]string{
		own + "\nextends: ../gone.yaml\n":             `yaml:2: extends: "../gone.yaml" does not exist`,
		own + "extends: ..\n":                         "is a directory",
		own + "extends: ''\n":                         "the path is empty",
		own + "extends: [a.yaml]\n":                   "expected one value",
		own + "extends: https://example.com/a.yaml\n": "is a URL",
		own + "extends: ~/a.yaml\n":                   "shell expansion",
		own + `baseline: ci\accepted.json` + "\n":     "has a backslash",
		own + "extends: .reslint.yaml\n":              "the files form a cycle",
		own + "extends: a.yaml\n-- svc/a.yaml --\nextends: b.yaml\n-- svc/b.yaml --\nextends: ./a.yaml\n": `b.yaml:1: extends: the files form a cycle: \S+a.yaml extends \S+b.yaml extends \S+a.yaml`,
		own + "extends: a.yaml\n-- svc/a.yaml --\nexlude: []\n":                                           `a.yaml:1: unknown key "exlude".*\n\S+reslint.yaml extends a.yaml`,
		extendsModule:                  "no module that go.mod requires provides",
		extendsModule + requiringGoMod: "cannot load the module example.com/platform",
		extendsModule + replacingGoMod + "-- platform/go.mod --\nmodule example.com/platform\n":                                                               `there is no file \S+platform.lint.reslint.yaml`,
		extendsModule + replacingGoMod + platformModule + "-- svc/example.com/platform/lint/reslint.yaml --\n":                                                "names both",
		own + "extends: a.yaml\nsystems: [{name: b, kind: internal, packages: [x]}]\n-- svc/a.yaml --\nsystems: [{name: b, kind: external, packages: [y]}]\n": `yaml:2: systems.name: "b" is internal, which conflicts with \S+a.yaml:1, where it is external`,
		own + "extends: a.yaml\npolicies: [{func: a.F, provides: [retry]}]\n-- svc/a.yaml --\npolicies: [{func: a.F, provides: [breaker]}]\n":                 `"a.F" provides retry, which conflicts with \S+a.yaml:1, where it provides breaker`,
	} {
		_, err := config.Resolve("", filepath.Join(writeTree(t, archive), "svc"), names)
		require.Error(t, err, archive)
		assert.Regexp(t, expected, err.Error())
	}
}
