package resilience_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/reslint/reslint/runtime/resilience"
)

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func loadFile(t *testing.T, name, content string) (systems, error) {
	return resilience.Load[systems](resilience.FromFile(writeFile(t, filepath.Join(t.TempDir(), name), content)))
}

const (
	dotenvSample = "# Incident 1\nDATABASE_PASSWORD='secret'\nexport RESILIENCE__SBER__CB__MODE=\"open\" # for now\nRESILIENCE__DEFAULTS__RETRY__INITIAL_DELAY_MS = 010\n"
	yamlSample   = "database: {hosts: [a, b], password: secret}\nresilience:\n  order-service:\n  sber:\n    cb:\n      mode: open # for now\n  defaults:\n    retry: {initial_delay_ms: 010}\n"
)

func TestFileFormsGiveTheSameSettings(t *testing.T) {
	expected, err := loadSystems("SBER__CB__MODE=open DEFAULTS__RETRY__INITIAL_DELAY_MS=10")
	require.NoError(t, err)
	for name, content := range map[string]string{
		"resilience.env":  dotenvSample,
		".env.production": dotenvSample,
		"nested.yaml":     yamlSample,
		"flat.YML":        "RESILIENCE__SBER__CB__MODE: open\nRESILIENCE__DEFAULTS__RETRY__INITIAL_DELAY_MS: \"10\"\n",
		"documents.yaml":  "---\nresilience.sber.cb.mode: open\n---\nresilience: {defaults: {retry: {initial-delay-ms: 10}}}\n---\n",
		"anchors.yaml":    "stopped: &stopped {mode: open}\nresilience:\n  sber: {cb: {<<: *stopped}}\n  defaults: {retry: {initial_delay_ms: 10}}\n",
	} {
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
		require.NoError(t, err)
		for _, saved := range []string{content, "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n"), strings.ReplaceAll(content, " ", "\u00a0"), utf16} {
			actual, err := loadFile(t, name, saved)
			assert.NoError(t, err, "%s: %q", name, saved)
			assert.Equal(t, expected, actual, "%s: %q", name, saved)
		}
	}
}

func TestEmptyFileGivesTheDefaults(t *testing.T) {
	for _, name := range []string{"a.env", "a.yaml"} {
		for _, content := range []string{"", "# nothing yet\n"} {
			actual, err := loadFile(t, name, content)
			assert.NoError(t, err)
			assert.Equal(t, loadConfig(t, ""), actual.Sber)
		}
	}
}

func TestInvalidFileNamesTheCause(t *testing.T) {
	aliases := "a0: &a0 {x: 1}\n"
	for level := 1; level < 40; level++ {
		aliases += fmt.Sprintf("a%d: &a%[1]d {x: *a%d, y: *a%[2]d}\n", level, level-1)
	}
	for _, testCase := range []struct{ name, content, expected string }{
		{"a.env", "A=1\nPASSWORD secret\n", "line 2 is not of the form NAME=value"},
		{"a.env", "RESILIENCE__SBER__CB__MODE=\"secret\n", "missing quotes"},
		{"a.env", "RESILIENCE__SBER__CB__MODE=\n", "RESILIENCE__SBER__CB__MODE: is empty"},
		{"a.env", "RESILIENCE_SBER__CB__MODE=open\n", "RESILIENCE_SBER__CB__MODE: must start with RESILIENCE__"},
		{"a.env", strings.Repeat("#\n", 1<<20), "is larger than 1048576 bytes"},
		{"a.yaml", "sber: {cb: {mode: open}}\n", "SBER__CB__MODE: must start with RESILIENCE__"},
		{"a.yaml", "resilience: {sber: {cb: {mode: }}}\n", "RESILIENCE__SBER__CB__MODE: is empty"},
		{"a.yaml", "resilience: {sber: {cb: {mode: [open]}}}\n", "is not one of auto, open"},
		{"a.yaml", "resilience:\n  sber:\n    cb:\n    mode: open\n", "RESILIENCE__SBER__MODE: unknown key"},
		{"a.yaml", "resilience:\n  sber: {}\n  sber: {}\n", `line 3: mapping key "sber" already defined`},
		{"a.yaml", "resilience.sber.cb.mode: open\nRESILIENCE__SBER__CB__MODE: auto\n", "sets RESILIENCE__SBER__CB__MODE twice"},
		{"a.yaml", "resilience:\n\tsber: {}\n", "line 2: found character that cannot start any token: a tab"},
		{"a.yaml", "resilience:\n  - sber: {cb: {mode: open}}\n", "the value of resilience is not a mapping"},
		{"a.yaml", "PASSWORD=secret\n", "is not a YAML mapping"},
		{"a.yaml", aliases, "excessive aliasing"},
		{"a.toml", "", "the name must end in .env, .yaml or .yml"},
	} {
		_, err := loadFile(t, testCase.name, testCase.content)
		if assert.ErrorContains(t, err, testCase.expected) {
			assert.NotContains(t, err.Error(), "secret")
		}
	}
	path := filepath.Join(t.TempDir(), "missing.env")
	_, err := resilience.Load[systems](resilience.FromFile(path))
	assert.ErrorContains(t, err, fmt.Sprintf("file %q: ", path))
}

const reloadTime = 2 * time.Second

func watchFile(ctx context.Context, t *testing.T, path string) systems {
	loaded, err := resilience.Load[systems](resilience.FromMap(parseAssignments("RESILIENCE__SBER__", "RETRY__MAX_ATTEMPTS=2")), resilience.WatchFile(ctx, path))
	require.NoError(t, err)
	return loaded
}

func TestWatchedFileDrivesPoliciesAndGroups(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := writeFile(t, filepath.Join(t.TempDir(), "resilience.env"), "")
		ctx, cancel := context.WithCancel(t.Context())
		loaded := watchFile(ctx, t, path)
		var log bytes.Buffer
		var reported []error
		p, err := resilience.New(loaded.Sber, resilience.WithLogger(slog.New(slog.NewTextHandler(&log, nil))),
			resilience.WithHooks(resilience.Hooks{SettingsUpdated: func(err error) { reported = append(reported, err) }}))
		require.NoError(t, err)
		group, err := resilience.NewGroup(loaded.OrderService, resilience.WithLogger(slog.New(slog.DiscardHandler)))
		require.NoError(t, err)

		writeFile(t, path, "RESILIENCE__DEFAULTS__CB__MODE=open")
		synctest.Sleep(reloadTime)
		assert.Equal(t, resilience.Open, p.State())
		assert.Equal(t, resilience.Open, group.Policy("host").State())
		assert.Equal(t, 2, p.Config().Retry.MaxAttempts, "the other source still applies")
		assert.Contains(t, log.String(), `msg="resilience settings updated" system=sber changes="CB__MODE: auto -> open"`)

		late, err := resilience.New(loaded.Sber, resilience.WithLogger(slog.New(slog.DiscardHandler)))
		require.NoError(t, err)
		assert.Equal(t, resilience.Open, late.State(), "made after the edit, from the Config loaded before it")

		writeFile(t, path, "RESILIENCE__DEFAULTS__CB__MODE=off")
		synctest.Sleep(time.Minute)
		require.NoError(t, os.Remove(path))
		synctest.Sleep(time.Minute)
		assert.Equal(t, resilience.Open, p.State())
		assert.Equal(t, 2, strings.Count(log.String(), `level=ERROR msg="resilience settings rejected"`))

		writeFile(t, path, "")
		synctest.Sleep(reloadTime)
		assert.Equal(t, resilience.Closed, p.State())
		require.Len(t, reported, 4)
		assert.ErrorContains(t, reported[1], `"off" is not one of`)
		assert.ErrorContains(t, reported[2], "resilience.env")

		cancel()
		writeFile(t, path, "RESILIENCE__DEFAULTS__CB__MODE=open")
		synctest.Sleep(time.Minute)
		assert.Equal(t, resilience.Closed, p.State())
	})
}

func TestWatcherFollowsAConfigMapAndSkipsPartialWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// The kubelet writes a new directory, and renames a symbolic link to it over ..data.
		mount := t.TempDir()
		publishFile := func(content string) string {
			directory := t.TempDir()
			path := writeFile(t, filepath.Join(directory, "resilience.yaml"), content)
			require.NoError(t, os.Symlink(directory, filepath.Join(mount, "..data_tmp")))
			require.NoError(t, os.Rename(filepath.Join(mount, "..data_tmp"), filepath.Join(mount, "..data")))
			return path
		}
		publishFile("")
		require.NoError(t, os.Symlink("..data/resilience.yaml", filepath.Join(mount, "resilience.yaml")))
		updateCount := 0
		p, err := resilience.New(watchFile(t.Context(), t, filepath.Join(mount, "resilience.yaml")).Sber,
			resilience.WithLogger(slog.New(slog.DiscardHandler)), resilience.WithHooks(resilience.Hooks{SettingsUpdated: func(error) { updateCount++ }}))
		require.NoError(t, err)

		path := publishFile(yamlSample)
		synctest.Sleep(reloadTime)
		for range 10 {
			writeFile(t, path, "")
			synctest.Sleep(400 * time.Millisecond)
			writeFile(t, path, yamlSample)
			synctest.Sleep(700 * time.Millisecond)
		}
		assert.Equal(t, resilience.Open, p.State())
		assert.Equal(t, 1, updateCount)
	})
}

func TestEditKeepsValuesAssignedInCode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := writeFile(t, filepath.Join(t.TempDir(), "resilience.env"), "")
		cfg := watchFile(t.Context(), t, path).Sber
		cfg.Bulkhead.MaxConcurrent = 40
		p, err := resilience.New(cfg, resilience.WithLogger(slog.New(slog.DiscardHandler)))
		require.NoError(t, err)
		for _, step := range []struct {
			content  string
			expected int
		}{{"RESILIENCE__SBER__CB__MODE=observe", 40}, {"RESILIENCE__SBER__BULKHEAD__MAX_CONCURRENT=5", 5}, {"", 40}} {
			writeFile(t, path, step.content)
			synctest.Sleep(reloadTime)
			assert.Equal(t, step.expected, p.Bulkhead().Capacity, step.content)
		}
	})
}

func TestWatcherDoesNotRetainAPolicy(t *testing.T) {
	cfg := watchFile(t.Context(), t, writeFile(t, filepath.Join(t.TempDir(), "resilience.env"), "")).Sber
	p, err := resilience.New(cfg)
	require.NoError(t, err)
	reference := weak.Make(p)
	runtime.GC()
	assert.Nil(t, reference.Value())
}
