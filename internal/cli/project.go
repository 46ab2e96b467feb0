package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/driver/cache"
	"github.com/reslint/reslint/internal/driver/listing"
	"github.com/reslint/reslint/internal/output"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/suite"
)

// project is the set of modules that the package patterns match.
type project struct {
	*command
	modules []*module
	// enabled holds the rules that are enabled in any module.
	enabled []*rule.Rule
}

// module is a target with its own settings.
type module struct {
	*listing.Target
	suite *suite.Suite
}

func (c *command) getPatterns() []string {
	if len(c.args) == 0 {
		return []string{"./..."}
	}
	return c.args
}

// openProject loads every module's settings, so that an invalid file fails before any analysis.
func (c *command) openProject(ctx context.Context) (*project, error) {
	go func() { _, _ = cache.HashExecutable() }() // overlaps with running the go command
	targets, err := listing.ResolveTargets(ctx, c.dir, c.getPatterns())
	if err != nil {
		return nil, err
	}
	p := &project{command: c}
	for _, target := range targets {
		if target.Nested && p.excludes(filepath.Join(target.Root, "go.mod")) {
			continue
		}
		m := &module{Target: target}
		if m.suite, err = c.loadSuite(target.Root); err != nil {
			return nil, err
		}
		p.modules = append(p.modules, m)
	}
	for _, r := range suite.Rules() {
		if slices.ContainsFunc(p.modules, func(m *module) bool { return isRuleEnabled(m.suite, r) }) {
			p.enabled = append(p.enabled, r)
		}
	}
	p.reportSettingsFiles()
	return p, nil
}

// excludes reports whether the settings of any module that contains path exclude it.
func (p *project) excludes(path string) bool {
	return slices.ContainsFunc(p.modules, func(m *module) bool { return m.suite.Settings.Exclude.MatchBelow(m.Root, path) })
}

// loadSuite returns the suite for the module at root.
func (c *command) loadSuite(root string) (*suite.Suite, error) {
	settings, err := c.loadSettings(root)
	if err != nil {
		return nil, err
	}
	return c.newSuite(settings, suite.Options{Command: true})
}

// job specifies what to compute for each package.
type job struct {
	// keepRecords requests driver.Package.Records.
	keepRecords bool
	overlay     map[string][]byte
}

// analyze runs job on every module. A module that cannot be listed is added to the result's Failures.
func (p *project) analyze(ctx context.Context, job job) (*driver.Result, error) {
	progress := output.StartProgress(p.stderr)
	defer progress.Stop()
	store := cache.OpenDefault()
	defer store.Trim()

	all := new(driver.Result)
	for _, m := range p.modules {
		config := driver.Config{Suite: m.suite, LoadSuite: p.loadSuite, KeepRecords: job.keepRecords, Cache: store, Progress: progress}
		result, err := driver.Run(ctx, &listing.Request{Target: m.Target, Tags: p.tags.String(), Overlay: job.overlay}, config)
		if err != nil {
			if len(p.modules) == 1 {
				return nil, err
			}
			result = &driver.Result{Failures: []driver.Failure{{Package: "the module in " + p.getRelativePath(m.Root), Dir: m.Root, Reason: err.Error()}}}
		}
		all.Packages = append(all.Packages, result.Packages...)
		all.Failures = append(all.Failures, result.Failures...)
		all.Unlinked = append(all.Unlinked, result.Unlinked...)
		all.Unmatched = append(all.Unmatched, result.Unmatched...)
		all.Skipped = append(all.Skipped, result.Skipped...)
		all.Listed = append(all.Listed, result.Listed...)
		all.Files = append(all.Files, result.Files...)
	}
	if len(all.Files) == 0 && len(all.Failures) == 0 {
		all.Unmatched = p.getPatterns()
	}
	if len(all.Unmatched) > 0 {
		return nil, fmt.Errorf("no package matches %s (tests are not analyzed, and files behind build tags need -tags)", strings.Join(all.Unmatched, " "))
	}
	if job.overlay == nil {
		progress.Stop()
		p.reportUnlinked(all)
		p.reportUnmatchedSettings(all)
	}
	return all, nil
}
