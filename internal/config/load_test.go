package config_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/reslint/reslint/internal/config"
)

var names = []string{"all", "whereprot", "R-RES-WHERE-1", "R-RES-OAS-2", "R-RES-CFG-3"}

const allKeysYAML = `# Настройки
enable: [R-RES-OAS-2]
disable: [R-RES-CFG-3, whereprot]
exclude: ["tools/**"]
gateway: false
first-party: [example.com/platform]
layers:
  core: ["internal/billing/model/**"]
  repositories: ["internal/db/**"]
  clients: ["pkg/bankapi"]
systems:
  - {name: customer, kind: internal, packages: ["internal/adapters/customer/**"]}
outbound: [github.com/stripe/stripe-go/v82/paymentintent]
policies:
  - {func: gopkg.in/guard.v2.Guard.Run, provides: [breaker, timeout]}
dto: {protobuf: true}
`

var allKeysSettings = config.Settings{
	Enable: []string{"R-RES-OAS-2"}, Disable: []string{"R-RES-CFG-3", "whereprot"}, Exclude: config.Globs{"tools/**"},
	Gateway: new(false), FirstParty: config.Prefixes{"example.com/platform"},
	Layers:   config.Layers{Core: config.Globs{"internal/billing/model/**"}, Repositories: config.Globs{"internal/db/**"}, Clients: config.Globs{"pkg/bankapi"}},
	Systems:  []config.System{{Name: "customer", Kind: "internal", Packages: config.Globs{"internal/adapters/customer/**"}}},
	Outbound: config.Prefixes{"github.com/stripe/stripe-go/v82/paymentintent"},
	Policies: []config.Policy{{Func: "gopkg.in/guard.v2.Guard.Run", Provides: []string{"breaker", "timeout"}}},
	DTO:      config.DTO{Protobuf: true},
}

func parseSettings(text string) (config.Settings, error) {
	return config.Parse("s.yaml", []byte(text), names)
}

func encodeUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEncodingsAndLineEndings(t *testing.T) {
	crlf := strings.ReplaceAll(allKeysYAML, "\n", "\r\n")
	for name, text := range map[string]string{
		"plain":            allKeysYAML,
		"BOM":              "\ufeff" + allKeysYAML,
		"CRLF":             crlf,
		"UTF-16LE":         encodeUTF16(binary.LittleEndian, "\ufeff"+crlf),
		"UTF-16BE":         encodeUTF16(binary.BigEndian, "\ufeff"+allKeysYAML),
		"no last newline":  strings.TrimSpace(allKeysYAML),
		"document markers": "---\n" + allKeysYAML + "---\n# nothing more\n",
		"gateway: no":      strings.Replace(allKeysYAML, "false", "no", 1),
	} {
		t.Run(name, func(t *testing.T) {
			settings, err := parseSettings(text)
			require.NoError(t, err)
			assert.EqualExportedValues(t, allKeysSettings, settings)
			assert.Equal(t, allKeysSettings.Digest(), settings.Digest())
		})
	}
}

func TestEmptySettingsAreTheDefaults(t *testing.T) {
	for _, text := range []string{"", "\n", "\ufeff", "# a comment", "---\n", "{}", "enable:\nlayers:\ngateway:\n"} {
		settings, err := parseSettings(text)
		require.NoError(t, err, "%q", text)
		assert.Zero(t, settings, "%q", text)
	}
}

func TestAnchorsAndMerges(t *testing.T) {
	settings, err := parseSettings("systems:\n- &a {name: a, kind: internal, packages: &p [x]}\n- {<<: *a, name: b}\nexclude: *p\n")
	require.NoError(t, err)
	assert.Equal(t, config.System{Name: "b", Kind: "internal", Packages: config.Globs{"x"}}, settings.Systems[1])
	assert.Equal(t, config.Globs{"x"}, settings.Exclude)
}

func TestErrorsNameTheirCause(t *testing.T) {
	for text, expected := range map[string]string{
		"rules: []":                                         `unknown key "rules"; expected one of extends, baseline,`,
		"\nexlude: []":                                      `s.yaml:2: unknown key "exlude"; did you mean "exclude"?`,
		"layers:\n  cor: []":                                `s.yaml:2: layers: unknown key "cor"; did you mean "core"?`,
		"layers:\ncore: [a]":                                `s.yaml:2: key "core" belongs under "layers"`,
		"enable:\n- all\n- R-RES-WERE-1":                    `s.yaml:3: enable: unknown rule or analyzer "R-RES-WERE-1"; did you mean "R-RES-WHERE-1"?`,
		"disable: [cfg-3]":                                  `did you mean "R-RES-CFG-3"?`,
		"enable: all":                                       `s.yaml:1: enable: expected a list, found "all"`,
		"enable: [[all]]":                                   "expected one value, found a list",
		"enable:\n-\n":                                      "s.yaml:2: enable: the list has an empty item",
		"enable:[all]":                                      `expected "key: value" pairs`,
		"gateway: maybe":                                    `gateway: expected true or false, found "maybe"`,
		"enable: []\n\nenable: [all]":                       `s.yaml:3: key "enable" is already set on line 1`,
		"enable: []\n---\ndisable: []":                      "s.yaml:2: a second YAML document",
		"layers:\n\tcore: [a]":                              "s.yaml:2: invalid YAML: found character that cannot start any token; indent with spaces, not tabs",
		"exclude:\n- **/mocks":                              "in quotes",
		`exclude: ["internal\gen"]`:                         "write paths with /",
		`exclude: [internal\gen]`:                           "has a backslash",
		"exclude: [“tools”]":                                "curly quotes",
		"exclude: ['a[']":                                   "unmatched",
		"layers: {core: [example.com/shop/domain]}":         "looks like an import path",
		"exclude:\n- tools, scripts":                        "a list item of its own",
		"exclude: ['']":                                     "is empty",
		"exclude: [/src/tools]":                             "relative to the module root",
		"exclude: [../tools]":                               "relative to the module root",
		"exclude: ['!tools']":                               "negated",
		"layers: {core: [./domain/...]}":                    "write ** instead",
		"outbound: [example.com/sdk/...]":                   "has a wildcard",
		"first-party: ['https://example.com/a']":            "is not an import path",
		"systems: [{name: a, kind: intrenal}]":              `systems.kind: unknown kind "intrenal"; did you mean "internal"?`,
		"systems: [{name: '', packages: [a]}]":              "systems.name: \"\" is empty",
		"```yaml\nenable: []\n```":                          "remove the ``` lines",
		"gateway:\u00a0false\nenable: []":                   "no-break spaces",
		"systems:\n- name: a":                               `s.yaml:2: systems: "packages" is missing`,
		"systems: [{packages: [a]}]":                        `"name" is missing`,
		"systems: [&a {<<: *a}]":                            "contains itself",
		"policies: [{func: a.B, provides: []}]":             `"provides" is missing or empty`,
		"policies: [{func: a.B, provides: [braker]}]":       `did you mean "breaker"?`,
		"policies: [{func: example.com/guard}]":             "import/path.Func",
		"policies: [{func: 'example.com/g.(*T).Run'}]":      "import/path.Type.Method",
		"# caf\xe9 au lait\nenable: []":                     "save the file as UTF-8",
		encodeUTF16(binary.LittleEndian, "enable: [all]\n"): "save the file as UTF-8",
	} {
		_, err := parseSettings(text)
		assert.ErrorContains(t, err, expected, "%q", text)
	}
}

func TestErrorsAreListedTogetherUpToALimit(t *testing.T) {
	_, err := parseSettings("enable:\n" + strings.Repeat("- nothing\n", 1000))
	require.Error(t, err)
	assert.Len(t, strings.Split(err.Error(), "\n"), 10)
}

func TestLoadRejectsOversizedFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), config.FileName)
	require.NoError(t, os.WriteFile(path, []byte(strings.Repeat("#\n", 1<<20)), 0o600))
	_, err := config.Load(path, names)
	assert.ErrorContains(t, err, "limit of 1 MiB")
}

func TestInlineSettingsHaveTheSameSchema(t *testing.T) {
	var inline map[string]any
	require.NoError(t, yaml.Unmarshal([]byte(allKeysYAML), &inline))
	settings, err := config.FromValue(inline, names)
	require.NoError(t, err)
	assert.EqualExportedValues(t, allKeysSettings, settings)

	settings, err = config.FromValue(nil, names)
	require.NoError(t, err)
	assert.Zero(t, settings)

	_, err = config.FromValue(map[string]any{"enabel": []any{"all"}}, names)
	assert.EqualError(t, err, `reslint settings: unknown key "enabel"; did you mean "enable"?`)
}

func TestEverySettingChangesTheDigest(t *testing.T) {
	seen := map[string]bool{}
	lines := strings.SplitAfter(strings.TrimSpace(allKeysYAML), "\n")
	for i := range lines {
		if strings.HasSuffix(lines[i], ":\n") {
			continue
		}
		settings, err := parseSettings(strings.Join(lines[:i+1], ""))
		require.NoError(t, err)
		assert.False(t, seen[settings.Digest()], lines[i])
		seen[settings.Digest()] = true
	}
}

func FuzzParse(f *testing.F) {
	f.Add(allKeysYAML)
	f.Add("systems: [&a {<<: [*a], name: x}]")
	f.Fuzz(func(t *testing.T, text string) {
		settings, err := parseSettings(text)
		if err != nil {
			require.ErrorContains(t, err, "s.yaml")
			require.Zero(t, settings)
		}
	})
}
