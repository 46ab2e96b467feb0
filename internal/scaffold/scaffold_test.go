package scaffold_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/scaffold"
	"github.com/reslint/reslint/internal/suite"
)

var service = []callmap.Package{
	{Dir: "adapters/stock", Calls: []callmap.Call{{System: "stock", Internal: true}}},
	{Dir: "adapters/bank/refunds", Calls: []callmap.Call{{System: "bank"}}},
	{Dir: "adapters/bank", Calls: []callmap.Call{{System: "bank"}, {System: "bank"}}},
	{Dir: ".", Calls: []callmap.Call{{System: `null#"x`}}},
	{Dir: "mixed", Calls: []callmap.Call{{System: "a"}, {System: "b"}}},
	{Dir: "domain", Role: "core"},
	{Dir: "gen/bankapi", Role: "client"},
}

// createModule returns the directory of a new module's subpackage.
func createModule(t *testing.T) string {
	t.Setenv(config.EnvVar, "")
	dir := filepath.Join(t.TempDir(), "svc", "cmd")
	require.NoError(t, os.MkdirAll(dir, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "..", "go.mod"), nil, 0o600))
	return dir
}

// loadUncommentedSettings runs Init, checks that the file loads as the defaults, and then loads it with every
// setting uncommented.
func loadUncommentedSettings(t *testing.T, packages []callmap.Package) config.Settings {
	dir := createModule(t)
	path, err := scaffold.Init(dir, packages)
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(dir, "..", config.FileName), path)
	settings, err := config.Resolve("", dir, suite.Names())
	require.NoError(t, err)
	assert.EqualExportedValues(t, config.Settings{}, settings)

	text, err := os.ReadFile(path)
	require.NoError(t, err)
	settings, err = config.Parse(path, regexp.MustCompile(`(?m)^# `).ReplaceAll(text, nil), suite.Names())
	require.NoError(t, err, "%s", text)
	return settings
}

func TestInitProposesDetectedSystemsAndLayers(t *testing.T) {
	settings := loadUncommentedSettings(t, service)
	assert.Equal(t, []config.System{
		{Name: "bank", Kind: "external", Packages: config.Globs{"adapters/bank", "adapters/bank/refunds"}},
		{Name: `null#"x`, Kind: "external", Packages: config.Globs{"."}},
		{Name: "stock", Kind: "internal", Packages: config.Globs{"adapters/stock"}},
	}, settings.Systems)
	assert.Equal(t, config.Globs{"domain"}, settings.Layers.Core)
	assert.Equal(t, config.Globs{"gen/bankapi"}, settings.Layers.Clients)
}

func TestInitWithoutCallsGivesExamples(t *testing.T) {
	assert.Equal(t, "customer", loadUncommentedSettings(t, nil).Systems[0].Name)
}

func TestInitNeverReplacesOrShadowsSettings(t *testing.T) {
	for _, existing := range []string{"../.reslint.yaml", "../.reslint.yml", "../../.reslint.yaml"} {
		dir := createModule(t)
		path := filepath.Join(dir, existing)
		require.NoError(t, os.WriteFile(path, []byte("mine"), 0o600))

		_, err := scaffold.Init(dir, service)
		assert.ErrorContains(t, err, path)
		found := config.FindUp(dir, config.FileName, ".reslint.yml")
		assert.Equal(t, path, found)
		text, err := os.ReadFile(found)
		require.NoError(t, err)
		assert.Equal(t, "mine", string(text))
	}
}
