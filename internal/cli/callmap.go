package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/mapview"
	"github.com/reslint/reslint/internal/output"
	"github.com/reslint/reslint/internal/scaffold"
	"github.com/reslint/reslint/internal/terminal"
)

func (c *command) runMap(ctx context.Context) (int, error) {
	if c.format == string(output.Text) { // the default
		c.format = string(mapview.Table)
	}
	format, err := mapview.ParseFormat(c.format)
	if err != nil {
		return exitFailed, err
	}
	grouping, err := mapview.ParseGrouping(c.grouping)
	if err != nil {
		return exitFailed, err
	}
	p, err := c.openProject(ctx)
	if err != nil {
		return exitFailed, err
	}
	packages, result, err := p.collectCalls(ctx)
	if err != nil {
		return exitFailed, err
	}
	err = mapview.Write(c.stdout, format, packages, mapview.Options{
		Dir: c.dir, Errors: c.describeFailures(result.Failures), Skipped: p.listSkipped(result),
		Grouping: grouping, Style: terminal.DetectStyle(c.stdout),
	})
	return c.reportFailures(exitClean, result.Failures), err
}

// runInit writes the settings file of the module that contains the working directory. It ignores nested
// modules.
func (c *command) runInit(ctx context.Context) (int, error) {
	if _, err := scaffold.FindTargetPath(c.dir); err != nil {
		return exitFailed, err
	}
	p, err := c.openProject(ctx)
	if err != nil {
		return exitFailed, err
	}
	p.modules = slices.DeleteFunc(p.modules, func(m *module) bool { return m.Nested })
	packages, result, err := p.collectCalls(ctx)
	if err != nil {
		return exitFailed, err
	}
	if code := c.reportFailures(exitClean, result.Failures); code != exitClean {
		return code, errors.New("no settings were written; fix the errors, or name the packages to analyze")
	}
	path, err := scaffold.Init(c.dir, packages)
	if err != nil {
		return exitFailed, err
	}
	c.printError("wrote " + c.getRelativePath(path))
	return exitClean, nil
}

// collectCalls returns the map of each package, and the result that it comes from.
func (p *project) collectCalls(ctx context.Context) ([]callmap.Package, *driver.Result, error) {
	result, err := p.analyze(ctx, job{keepRecords: true})
	if err != nil {
		return nil, nil, err
	}
	packages := make([]callmap.Package, len(result.Packages))
	for i, pkg := range result.Packages {
		packages[i] = callmap.Build(pkg.Records)
	}
	return packages, result, nil
}
