// Package bundle adapts the suite to drivers that cache results by analyzer name and do not track the settings
// file: golangci-lint and gopls.
package bundle

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"runtime/debug"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/baseline"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/replay"
	"github.com/reslint/reslint/internal/suite"
)

// modelResult holds a package's suite and the results of its analyzers.
type modelResult struct {
	suite   *suite.Suite
	results map[*analysis.Analyzer]any
	err     error
}

// Recording is a record with a digest that changes whenever replaying it gives other findings.
type Recording struct {
	*replay.Record
	Digest cache.Key
}

// AddBaseline adds the content of the baseline at path to r.Digest, for the packages that are checked alone.
func (r *Recording) AddBaseline(path string) {
	r.Digest = new(cache.Digest).AddKeys(r.Digest, baseline.ComputeDigest(path)).Key()
}

// New returns a model analyzer whose name includes a hash of key, an analyzer whose name includes the digest of
// recording, and an analyzer "reslint" that reports for all rules. key must change whenever the results of
// selectSuite do. An error from selectSuite or from a rule is reported as a finding, because gopls silently
// drops analyzer errors.
func New(key string, selectSuite func(*analysis.Pass) (*suite.Suite, error), recording Recording) ([]*analysis.Analyzer, error) {
	defaults, err := suite.New(config.Settings{}, suite.Options{})
	if err != nil {
		return nil, err
	}
	// "golangci-lint custom" keeps its cache across rebuilds of "latest", so the build is in the key too.
	build, _ := debug.ReadBuildInfo()
	model := &analysis.Analyzer{
		Name:       fmt.Sprintf("%s%.16x", defaults.Model.Name, sha256.Sum256(fmt.Appendln(nil, key, build))),
		Doc:        defaults.Model.Doc,
		FactTypes:  defaults.Model.FactTypes,
		ResultType: reflect.TypeFor[*modelResult](),
		Run: func(pass *analysis.Pass) (any, error) {
			m := &modelResult{results: map[*analysis.Analyzer]any{}}
			if m.suite, m.err = selectSuite(pass); m.err == nil {
				m.err = m.run(*pass, m.suite.Model)
			}
			return m, nil
		},
	}
	// It has no facts, so a new digest invalidates no result of a dependency.
	recordKey := &analysis.Analyzer{
		Name: fmt.Sprintf("reslintrecord%.16x", recording.Digest),
		Doc:  "adds the digest of the linked findings to the driver's cache keys",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
	rules := &analysis.Analyzer{
		Name:     "reslint",
		Doc:      "checks that outbound calls run under timeouts, breakers, bulkheads and safe retries",
		URL:      "https://github.com/reslint/reslint",
		Requires: []*analysis.Analyzer{model, recordKey},
		Run: func(pass *analysis.Pass) (any, error) {
			m := pass.ResultOf[model].(*modelResult)
			err := m.err
			if err == nil {
				err = m.reportFindings(pass, recording.Record)
			}
			if err != nil {
				for _, file := range pass.Files {
					pass.ReportRangef(file.Name, "reslint could not check this package: %v", err)
				}
			}
			return nil, nil
		},
	}
	return []*analysis.Analyzer{model, recordKey, rules}, nil
}

// reportFindings replays record, or checks the package alone if record does not cover its source.
func (m *modelResult) reportFindings(pass *analysis.Pass, record *replay.Record) error {
	diagnostics, isRecorded := record.FindDiagnostics(pass)
	if !isRecorded {
		return m.run(*pass, m.suite.Analyzers...)
	}
	for _, d := range diagnostics {
		pass.Report(d.Diagnostic)
	}
	return nil
}

// run runs analyzers, after their prerequisites, on a copy of the driver's pass.
func (m *modelResult) run(pass analysis.Pass, analyzers ...*analysis.Analyzer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	for _, a := range analyzers {
		if _, done := m.results[a]; done {
			continue
		}
		if err := m.run(pass, a.Requires...); err != nil {
			return err
		}
		analyzerPass := pass
		analyzerPass.Analyzer, analyzerPass.ResultOf = a, m.results
		if m.results[a], err = a.Run(&analyzerPass); err != nil {
			return err
		}
	}
	return nil
}
