// Package plugin registers reslint as a golangci-lint module plugin. The sample files in this directory build
// golangci-lint with the plugin and enable it.
package plugin

import (
	"context"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/driver/listing"
	"github.com/reslint/reslint/internal/replay"
	"github.com/reslint/reslint/internal/suite"
	"github.com/reslint/reslint/plugin/internal/bundle"
)

func init() { register.Plugin("reslint", New) }

type linter []*analysis.Analyzer

// New builds the plugin from the inline settings in .golangci.yml. If there are none, each module uses its
// settings file.
func New(inline any) (register.LinterPlugin, error) {
	build := buildFromFiles
	if fields, isMap := inline.(map[string]any); len(fields) > 0 || !isMap && inline != nil {
		build = func() ([]*analysis.Analyzer, error) { return buildFromValue(inline) }
	}
	analyzers, err := build()
	return linter(analyzers), err
}

func buildFromValue(inline any) ([]*analysis.Analyzer, error) {
	settings, err := config.FromValue(inline, suite.Names())
	if err != nil {
		return nil, err
	}
	analyzerSuite, err := suite.New(settings, suite.Options{})
	if err != nil {
		return nil, err
	}
	modules, err := listMainModules()
	if err != nil {
		return nil, err
	}
	recording, err := recordModules(modules, replay.Analyzer{Cache: cache.OpenDefault(), LoadSuite: func(string) (*suite.Suite, error) {
		return suite.New(settings, suite.Options{Command: true})
	}})
	if err != nil {
		return nil, err
	}
	recording.AddBaseline(settings.Baseline)
	return bundle.New(settings.Digest(), func(*analysis.Pass) (*suite.Suite, error) { return analyzerSuite, nil }, recording)
}

func listMainModules() ([]string, error) {
	env, err := listing.ReadEnv(context.Background(), "")
	if err != nil {
		return nil, err
	}
	return env.ListMainModules()
}

func recordModules(roots []string, analyzer replay.Analyzer) (bundle.Recording, error) {
	record, err := analyzer.AnalyzeModules(context.Background(), roots...)
	if err == nil {
		err = record.ValidateCoverage()
	}
	if err != nil {
		return bundle.Recording{}, err
	}
	return bundle.Recording{Record: record, Digest: record.ComputeFindingsDigest()}, nil
}

func buildFromFiles() ([]*analysis.Analyzer, error) {
	modules, err := listMainModules()
	if err != nil {
		return nil, err
	}
	workspace := bundle.NewWorkspace()
	// The working directory comes first, because a relative RESLINT_CONFIG is resolved against it.
	for _, dir := range append([]string{"."}, modules...) {
		if err := workspace.AddDirectory(dir); err != nil {
			return nil, err
		}
	}
	recording, err := recordModules(modules, workspace.NewRecordAnalyzer())
	if err != nil {
		return nil, err
	}
	return workspace.NewAnalyzers(recording)
}

func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) { return l, nil }

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }
