package analyzers_test

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/driver/listing"
	"github.com/reslint/reslint/internal/suite"
)

// sharedCache lets all the tests of one process type-check each dependency once.
var (
	sharedCache          *cache.Cache
	sharedCacheDirectory string
)

func TestMain(m *testing.M) {
	directory, err := os.MkdirTemp("", "reslint-cache")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(directory) }()
	sharedCache, sharedCacheDirectory = cache.Open(directory, cache.DefaultLimit), directory
	m.Run()
}

// record is one finding, or one outbound call of the map.
type record struct {
	// file is relative to the module root, with slashes.
	file         string
	line, column int
	// category is a rule ID or callCategory.
	category string
	text     string
}

const callCategory = "call"

func (r record) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", r.file, r.line, r.column, r.category, r.text)
}

func compareRecords(a, b record) int {
	return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.line, b.line), cmp.Compare(a.column, b.column),
		cmp.Compare(a.category, b.category), cmp.Compare(a.text, b.text))
}

// analysisRequest is the input of one driver run.
type analysisRequest struct {
	moduleRoot string
	patterns   []string
	settings   config.Settings
	// overlay replaces the content of existing files, by absolute path.
	overlay map[string][]byte
}

// analyzePackages returns the findings and the map's calls from a single run of the command's driver.
func analyzePackages(t *testing.T, request analysisRequest) (records []record) {
	t.Helper()
	built, err := suite.New(request.settings, suite.Options{Command: true})
	require.NoError(t, err)
	targets, err := listing.ResolveTargets(t.Context(), request.moduleRoot, request.patterns)
	require.NoError(t, err)
	require.Len(t, targets, 1, "patterns %v must match exactly one module", request.patterns)
	result, err := driver.Run(t.Context(), &listing.Request{Target: targets[0], Overlay: request.overlay}, driver.Config{
		Suite: built, KeepRecords: true, Cache: sharedCache,
	})
	require.NoError(t, err)
	require.Empty(t, result.Failures)
	require.Empty(t, result.Unmatched)

	for _, pkg := range result.Packages {
		for _, finding := range pkg.Diagnostics {
			records = append(records, record{
				file: getRelativePath(t, request.moduleRoot, finding.Start.Filename), line: finding.Start.Line, column: finding.Start.Column,
				category: finding.Category, text: strings.TrimSuffix(finding.Message, " ("+finding.Category+")"),
			})
		}
		for _, call := range callmap.Build(pkg.Records).Calls {
			records = append(records, record{
				file: getRelativePath(t, request.moduleRoot, call.File), line: call.Line, column: call.Column,
				category: callCategory, text: formatCall(call),
			})
		}
	}
	slices.SortFunc(records, compareRecords)
	return records
}

func formatCall(call callmap.Call) string {
	return fmt.Sprintf("%s in %s: system=%s internal=%t method=%s protected=%s timeout=%s breaker=%s bulkhead=%s retry=%s attempts=%s wait=%s",
		call.Callee, call.Function, call.System, call.Internal, cmp.Or(call.Method, "unknown"), call.Protected,
		formatLayer(call.Timeout), formatLayer(call.Breaker), formatLayer(call.Bulkhead), formatLayer(call.Retry),
		formatBound(call.Attempts), formatBound(call.Wait))
}

func formatLayer(layer callmap.Layer) string {
	if layer.Value == "" {
		return string(layer.Cover)
	}
	return fmt.Sprintf("%s(%s)", layer.Cover, layer.Value)
}

func formatBound[T int64 | time.Duration](bound callmap.Bound[T]) string {
	switch {
	case bound.Unlimited:
		return "unlimited"
	case !bound.Known:
		return "unknown"
	}
	return fmt.Sprint(bound.Value)
}

func getRelativePath(t *testing.T, base, target string) string {
	t.Helper()
	relative, err := filepath.Rel(base, target)
	require.NoError(t, err)
	return filepath.ToSlash(relative)
}

func getAbsolutePath(t *testing.T, relative string) string {
	t.Helper()
	absolute, err := filepath.Abs(relative)
	require.NoError(t, err)
	resolved, err := filepath.EvalSymlinks(absolute)
	require.NoError(t, err)
	return resolved
}

// fixtureModule is a module whose layout is <rule directory>/<case>/.
type fixtureModule struct {
	root string
	// cases are relative to root, such as "where_1/loopback".
	cases []string
}

// listFixtureModules returns the modules that have a case which the -fixtures flag selects.
func listFixtureModules(t *testing.T) (modules []fixtureModule) {
	t.Helper()
	for _, directory := range []string{fixtures, filepath.Join(fixtures, "legacy")} {
		module := fixtureModule{root: getAbsolutePath(t, directory)}
		for _, r := range suite.Rules() {
			ruleDirectory := getRuleDirectory(r.ID)
			entries, err := os.ReadDir(filepath.Join(module.root, ruleDirectory))
			if errors.Is(err, fs.ErrNotExist) || !isSelected(ruleDirectory) {
				continue
			}
			require.NoError(t, err)
			for _, entry := range entries {
				if entry.IsDir() {
					module.cases = append(module.cases, path.Join(ruleDirectory, entry.Name()))
				}
			}
		}
		if len(module.cases) > 0 {
			modules = append(modules, module)
		}
	}
	require.NotEmpty(t, modules, "-fixtures=%s matches no rule directory", *selectedDirectories)
	return modules
}

var selectedDirectories = flag.String("fixtures", "", "analyze only these rule `directories` of testdata, separated by commas")

func isSelected(ruleDirectory string) bool {
	return *selectedDirectories == "" || slices.Contains(strings.Split(*selectedDirectories, ","), ruleDirectory)
}

// getRuleDirectory turns "R-RES-WHERE-1" into "where_1".
func getRuleDirectory(ruleID string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(ruleID, "R-RES-"), "-", "_"))
}

// getCaseName returns the case that contains a file.
func getCaseName(file string) string {
	return path.Join(strings.SplitN(file, "/", 3)[:2]...)
}

// analyzeCases runs every rule on the module's cases and returns the records by case.
// The cases without a settings.yaml share one driver run.
func (m fixtureModule) analyzeCases(t *testing.T, overlay map[string][]byte) map[string][]record {
	t.Helper()
	const defaultSettings = ""
	patternsBySettings := map[string][]string{}
	for _, name := range m.cases {
		settingsFile := filepath.Join(m.root, name, "settings.yaml")
		if _, err := os.Stat(settingsFile); err != nil {
			settingsFile = defaultSettings
		}
		patternsBySettings[settingsFile] = append(patternsBySettings[settingsFile], "./"+name+"/...")
	}
	recordsByCase := map[string][]record{}
	for settingsFile, patterns := range patternsBySettings {
		request := analysisRequest{moduleRoot: m.root, patterns: patterns, overlay: overlay}
		if settingsFile != defaultSettings {
			request.settings = loadSettings(t, settingsFile, overlay)
		}
		request.settings.Enable = append(request.settings.Enable, "all")
		for _, r := range analyzePackages(t, request) {
			name := getCaseName(r.file)
			recordsByCase[name] = append(recordsByCase[name], r)
		}
	}
	return recordsByCase
}

func loadSettings(t *testing.T, file string, overlay map[string][]byte) config.Settings {
	t.Helper()
	if content, isReplaced := overlay[file]; isReplaced {
		file = filepath.Join(t.TempDir(), filepath.Base(file))
		require.NoError(t, os.WriteFile(file, content, 0o644))
	}
	settings, err := config.Load(file, suite.Names())
	require.NoError(t, err)
	return settings
}

var recordsByModuleRoot = map[string]map[string][]record{}

// getRecords returns the records of the unmodified cases, which are analyzed once per process.
func (m fixtureModule) getRecords(t *testing.T) map[string][]record {
	t.Helper()
	if recordsByModuleRoot[m.root] == nil {
		recordsByModuleRoot[m.root] = m.analyzeCases(t, nil)
	}
	return recordsByModuleRoot[m.root]
}
