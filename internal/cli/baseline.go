package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reslint/reslint/internal/baseline"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/terminal"
)

// baselineOff is the value of -baseline that overrides the baseline setting with none.
const baselineOff = "off"

// baselineGroup is the modules that share a baseline, or that have none.
type baselineGroup struct {
	path string
	// accepted is nil if path is "".
	accepted *baseline.Baseline
	modules  []*module
}

// readBaselines reads the file that -baseline names, or else those in the modules' settings.
func (p *project) readBaselines() (groups []*baselineGroup, err error) {
	for _, m := range p.modules {
		path := cmp.Or(p.baseline, m.suite.Settings.Baseline)
		if p.baseline == baselineOff || p.writeBaseline != "" {
			path = ""
		}
		index := slices.IndexFunc(groups, func(group *baselineGroup) bool { return group.path == path })
		if index < 0 {
			index, groups = len(groups), append(groups, &baselineGroup{path: path})
			if groups[index].accepted, err = baseline.NewFile(path).Read(); err != nil {
				return nil, err
			}
		}
		groups[index].modules = append(groups[index].modules, m)
	}
	return groups, nil
}

// splitPackages returns the packages of result for each of l.baselines, each package once.
func (l *linter) splitPackages(result *driver.Result) [][]driver.Package {
	packages, isListed := make([][]driver.Package, len(l.baselines)), map[string]bool{}
	for _, pkg := range result.Packages {
		if isListed[pkg.Dir] {
			continue
		}
		index := 0 // also for a package in none of the modules
		if len(l.baselines) > 1 {
			root := config.FindModuleRoot(pkg.Dir)
			isOwner := func(m *module) bool { return m.Root == root }
			index = max(0, slices.IndexFunc(l.baselines, func(group *baselineGroup) bool { return slices.ContainsFunc(group.modules, isOwner) }))
		}
		isListed[pkg.Dir], packages[index] = true, append(packages[index], pkg)
	}
	return packages
}

// applyBaselines returns the diagnostics of result that no baseline suppresses.
func (l *linter) applyBaselines(result *driver.Result) []driver.Diagnostic {
	var filtered driver.Result
	for i, packages := range l.splitPackages(result) {
		filtered.Packages = append(filtered.Packages, driver.ApplyBaseline(packages, l.baselines[i].accepted)...)
	}
	return filtered.Diagnostics()
}

// getScope returns what the run covered in modules.
func (l *linter) getScope(result *driver.Result, modules []*module) baseline.Scope {
	scope := baseline.Scope{Files: result.Files, Rules: l.enabled}
	for _, m := range modules {
		if slices.Contains(m.Patterns, "./...") || slices.Contains(m.Patterns, config.ReadModulePath(m.Root)+"/...") {
			scope.Modules = append(scope.Modules, m.Root)
		}
	}
	return scope
}

func (l *linter) reportUnusedEntries(result *driver.Result) {
	for i, packages := range l.splitPackages(result) {
		group := l.baselines[i]
		if group.accepted == nil || len(result.Failures) > 0 {
			continue
		}
		if unused := group.accepted.CountUnused(driver.ListBaselineFindings(packages), l.getScope(result, group.modules)); unused > 0 {
			l.printError(fmt.Sprintf("%s has entries for %s that the code no longer has; run -write-baseline again",
				l.getRelativePath(group.path), terminal.FormatCount(unused, "finding")))
		}
	}
}

func (l *linter) recordBaseline(result *driver.Result) (int, error) {
	if code := l.reportFailures(exitClean, result.Failures); code != exitClean {
		return code, fmt.Errorf("%s was not written, as it would lack those packages' findings", l.getRelativePath(l.writeBaseline))
	}
	findings := driver.ListBaselineFindings(slices.Concat(l.splitPackages(result)...))
	kept, err := baseline.Write(l.writeBaseline, findings, l.getScope(result, l.modules))
	if err != nil {
		return exitFailed, err
	}
	message := fmt.Sprintf("recorded %s in %s", terminal.FormatCount(len(findings), "finding"), l.getRelativePath(l.writeBaseline))
	if kept > 0 {
		message += fmt.Sprintf(", and kept %d from files or rules that this run did not cover", kept)
	}
	l.printError(message)
	return exitClean, nil
}
