// Package suite builds all the analyzers on one model.
package suite

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/analyzers/directives"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/baseline"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/openapispec"
	"github.com/reslint/reslint/internal/rule"
)

// Options are the driver-specific options of New.
type Options struct {
	// Command enables the rules that only reslint's own driver supports.
	Command bool
}

// Suite is the analyzers for one set of settings.
type Suite struct {
	Settings *config.Settings
	// Model is the only analyzer with facts. Its result is a *model.Result.
	Model *analysis.Analyzer
	// Analyzers check one package at a time, for drivers other than reslint's. Each diagnostic's Category is its rule's ID.
	// They apply the baseline in Settings.
	Analyzers []*analysis.Analyzer
	// Enabled holds the rules that will run.
	Enabled []*rule.Rule
	// ExternalInputs, if set, describes the file system state that the rules read for the generated package in
	// dir.
	ExternalInputs func(dir string) string
}

// New builds the suite. It fails on an unknown rule id or analyzer name.
func New(settings config.Settings, options Options) (*Suite, error) {
	for _, name := range slices.Concat(settings.Enable, settings.Disable) {
		if !slices.Contains(Names(), name) {
			return nil, fmt.Errorf("unknown rule or analyzer %q%s", name, cmp.Or(config.FormatSuggestion("%s", name, Names()), `; "reslint rules" lists them`))
		}
	}
	s := &Suite{Settings: &settings, Model: model.New(&settings)}
	for _, r := range Rules() {
		if isEnabled(r, &settings) && (options.Command || !r.CommandOnly) {
			s.Enabled = append(s.Enabled, r)
			if r.CommandOnly {
				s.ExternalInputs = openapispec.Check
			}
		}
	}
	enabled := func(r *rule.Rule) bool { return slices.Contains(s.Enabled, r) }
	for _, set := range directives.Others {
		s.Analyzers = append(s.Analyzers, set.Analyzer(s.Model, enabled))
	}
	s.Analyzers = append(s.Analyzers, directives.Rules.Analyzer(s.Model, enabled))
	if settings.Baseline != "" {
		file := baseline.NewFile(settings.Baseline)
		for _, analyzer := range s.Analyzers {
			baseline.FilterAnalyzer(analyzer, file)
		}
	}
	return s, nil
}

// isEnabled applies the most specific selector that matches r: its ID, its analyzer, then "all". At equal
// specificity, Disable takes precedence. A file takes precedence over the one that it extends.
func isEnabled(r *rule.Rule, settings *config.Settings) bool {
	for file := range settings.WalkChain() {
		for _, selector := range r.ListSelectors() {
			if slices.Contains(file.Disable, selector) {
				return false
			}
			if slices.Contains(file.Enable, selector) {
				return true
			}
		}
	}
	return !r.Strict
}

// Rules lists every rule, by analyzer and then by id.
func Rules() []*rule.Rule {
	var rules []*rule.Rule
	for _, set := range directives.Others {
		rules = append(rules, set.Rules()...)
	}
	return append(rules, directives.Rules.Rules()...)
}

// Names lists the valid values of enable and disable.
func Names() []string {
	names := []string{config.AllRules}
	for _, r := range Rules() {
		if !slices.Contains(names, r.Analyzer) {
			names = append(names, r.Analyzer)
		}
		names = append(names, r.ID)
	}
	return names
}
