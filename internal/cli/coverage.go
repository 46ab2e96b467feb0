package cli

import (
	"cmp"
	"fmt"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/terminal"
)

// printCoverage prints the line that ends a lint run: how many calls were checked, and what was not.
func (p *project) printCoverage(result *driver.Result) {
	callCount, unchecked := 0, p.listSkipped(result)
	for _, pkg := range result.Packages {
		callCount += pkg.Coverage.CallCount
		unchecked = append(unchecked, pkg.Coverage.Unchecked...)
	}
	p.printLimits(unchecked)
	line := "checked " + terminal.FormatCount(callCount, "outbound call")
	if len(unchecked) > 0 {
		line += "; not checked: " + callmap.SummarizeUnchecked(unchecked) + `; "reslint map" lists them`
	}
	p.printError(line)
}

// printLimits names the functions among unchecked whose analysis stopped at a bound, up to maxLineCount of them.
func (p *project) printLimits(unchecked []callmap.Unchecked) {
	const maxLineCount = 10
	lineCount := 0
	for _, item := range unchecked {
		if item.Kind == callmap.UncheckedFunction && lineCount < maxLineCount {
			lineCount++
			location := item.Package
			if item.File != "" {
				location = fmt.Sprintf("%s:%d", p.getRelativePath(item.File), item.Line)
			}
			p.printError(fmt.Sprintf("%s: the analysis of %s is incomplete: %s", location, item.Function, cmp.Or(item.Detail, item.Reason)))
		}
	}
}

// listSkipped lists the requested files and packages that were not analyzed, other than those that the settings exclude.
func (p *project) listSkipped(result *driver.Result) []callmap.Unchecked {
	var items []callmap.Unchecked
	for _, skipped := range result.Skipped {
		switch {
		case p.excludes(skipped.Path):
		case skipped.Package != "":
			items = append(items, callmap.Unchecked{Kind: callmap.UncheckedPackage, Reason: "imported, not matched by ...", Package: skipped.Package})
		default:
			items = append(items, callmap.Unchecked{Kind: callmap.UncheckedFile, Reason: "build constraints", File: skipped.Path})
		}
	}
	for _, failure := range result.Failures {
		importPaths := failure.Importers
		if isFound := failure.Dir != ""; isFound || len(importPaths) == 0 {
			importPaths = append([]string{failure.Package}, importPaths...)
		}
		for _, importPath := range importPaths {
			items = append(items, callmap.Unchecked{Kind: callmap.UncheckedPackage, Reason: "failed to load", Package: importPath})
		}
	}
	return items
}
