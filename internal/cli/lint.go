package cli

import (
	"context"
	"fmt"
	"go/token"
	"io"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/fix"
	"github.com/reslint/reslint/internal/output"
	"github.com/reslint/reslint/internal/terminal"
)

// linter holds the state of the default subcommand.
type linter struct {
	*project
	format    output.Format
	baselines []*baselineGroup
}

func (c *command) runLint(ctx context.Context) (code int, err error) {
	l := new(linter)
	if l.format, err = output.ParseFormat(c.format); err != nil {
		return exitFailed, err
	}
	if l.project, err = c.openProject(ctx); err != nil {
		return exitFailed, err
	}
	if len(l.enabled) == 0 {
		return exitFailed, l.newEmptyRunError("every rule is disabled")
	}
	if l.baselines, err = l.readBaselines(); err != nil {
		return exitFailed, err
	}
	result, err := l.analyze(ctx, job{})
	if err != nil {
		return exitFailed, err
	}
	if len(result.Packages)+len(result.Failures) == 0 {
		return exitFailed, l.newEmptyRunError("every package that " + strings.Join(l.getPatterns(), " ") + " matches is excluded")
	}
	switch {
	case c.writeBaseline != "":
		code, err = l.recordBaseline(result)
	case c.fix || c.diff:
		code, err = l.applyFixes(ctx, result)
	default:
		code, err = l.reportFindings(result)
	}
	if err == nil {
		l.printCoverage(result)
	}
	return code, err
}

func convertDiagnostic(d driver.Diagnostic) output.Finding {
	location := convertRange(d.Start, d.End, d.Message)
	finding := output.Finding{
		Rule: d.Category, Analyzer: d.Analyzer, Message: d.Message, Severity: d.Severity, Cause: d.Cause,
		File: location.File, Line: location.Line, Column: location.Column, EndLine: location.EndLine, EndColumn: location.EndColumn,
	}
	for _, related := range d.Related {
		finding.Related = append(finding.Related, convertRange(related.Start, related.End, related.Message))
	}
	return finding
}

func convertRange(start, end token.Position, message string) output.Location {
	location := output.Location{File: start.Filename, Line: start.Line, Column: max(start.Column, 1), Message: message} // a //line directive may give no column
	if end.Offset > start.Offset && end.Filename == start.Filename {
		location.EndLine, location.EndColumn = end.Line, max(end.Column, 1)
	}
	return location
}

func convertDiagnostics(diagnostics []driver.Diagnostic) (findings []output.Finding) {
	for _, d := range diagnostics {
		findings = append(findings, convertDiagnostic(d))
	}
	return output.SortFindings(findings)
}

func (l *linter) reportFindings(result *driver.Result) (int, error) {
	findings := convertDiagnostics(l.applyBaselines(result))
	l.isReportStarted = true
	err := output.Write(l.stdout, l.format, findings, output.Options{
		Dir: l.dir, Rules: l.enabled, Version: getVersion(), Errors: l.describeFailures(result.Failures), Style: terminal.DetectStyle(l.stdout),
	})
	if err == nil && l.format == output.Text {
		err = output.WriteSummary(l.stderr, findings, l.enabled)
	}
	l.reportUnusedEntries(result)
	return l.reportFailures(l.getExitCode(findings), result.Failures), err
}

func (l *linter) getExitCode(findings []output.Finding) int {
	if slices.ContainsFunc(findings, func(f output.Finding) bool { return f.Severity.IsAtLeast(l.failOn) }) {
		return exitFindings
	}
	return exitClean
}

// applyFixes implements -fix and -diff. It skips findings that the baseline suppresses.
func (l *linter) applyFixes(ctx context.Context, result *driver.Result) (int, error) {
	selected := l.applyBaselines(result)
	findings := convertDiagnostics(selected)
	plan, err := fix.NewPlan(result, selected, func(overlay map[string][]byte) (*driver.Result, error) {
		return l.analyze(ctx, job{overlay: overlay})
	})
	if err != nil {
		return exitFailed, err
	}
	fixed := max(0, len(result.Diagnostics())-len(plan.Result.Diagnostics()))
	countSummary := terminal.FormatCount(fixed, "finding") + " in " + terminal.FormatCount(len(plan.Changes), "file")

	if l.diff {
		for _, change := range plan.Changes {
			if _, err := io.WriteString(l.stdout, change.Diff(l.getRelativePath(change.Path))); err != nil {
				return exitFailed, err
			}
		}
		l.printError(fmt.Sprintf("-fix would fix %s, and leave %d", countSummary, len(findings)-fixed))
		return l.reportFailures(l.getExitCode(findings), result.Failures), nil
	}
	if err := plan.Write(); err != nil {
		return exitFailed, err
	}
	l.printError("fixed " + countSummary)
	return l.reportFindings(plan.Result)
}
