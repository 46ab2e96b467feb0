package output

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/terminal"
)

// An excerpt shows at most this many characters on each side of a finding's start.
const excerptBefore, excerptAfter = 80, 120

var severityColors = map[rule.Severity]terminal.Attribute{rule.Error: terminal.Red, rule.Warning: terminal.Yellow}

func writeText(w *bufio.Writer, r *report) error {
	getPath := func(file string) string { return MakeRelative(r.Dir, file) }
	for _, f := range groupByCause(r.findings) {
		location := terminal.Escape(fmt.Sprintf("%s:%d:%d:", getPath(f.File), f.Line, f.Column))
		message := terminal.Escape(r.formatMessage(f, getPath))
		id := "(" + f.Rule + ")"
		if text, ok := strings.CutSuffix(message, id); ok {
			message = text + r.Style.Colorize(terminal.Dim, id)
		}
		severity := r.Style.Colorize(severityColors[f.Severity], string(f.Severity)+":")
		_, _ = fmt.Fprintln(w, r.Style.Colorize(terminal.Bold, location), severity, message)
		if r.Style.Interactive {
			_, _ = fmt.Fprintln(w, formatExcerpt(r.sources.get(f.File), f.Finding, r.Style))
		}
	}
	return nil
}

// formatExcerpt shows the finding's first line and underlines its range.
func formatExcerpt(source *source, f Finding, style terminal.Style) string {
	if !source.hasLine(f.Line) {
		return ""
	}
	before, marked := source.splitLine(f.Line, f.Column)
	after := ""
	if endLine, endColumn := f.GetLocation().getEnd(); endLine == f.Line {
		through, rest := source.splitLine(f.Line, endColumn)
		if len(through) > len(before) && utf8.ValidString(through) {
			marked, after = through[len(before):], rest
		}
	}
	left, right := escapeForDisplay(strings.TrimLeft(before, " \t")), escapeForDisplay(marked+after)
	if len(left) > excerptBefore {
		left = append([]rune("…"), left[len(left)-excerptBefore:]...)
	}
	if len(right) > excerptAfter {
		right = append(right[:excerptAfter], '…')
	}
	number := strconv.Itoa(f.Line)
	underline := strings.Repeat("^", max(min(len(escapeForDisplay(marked)), excerptAfter), 1))
	return fmt.Sprintf("  %s %s%s\n  %s %s%s\n",
		style.Colorize(terminal.Dim, number+" |"), string(left), string(right),
		style.Colorize(terminal.Dim, strings.Repeat(" ", len(number))+" |"), strings.Repeat(" ", len(left)), style.Colorize(severityColors[f.Severity], underline))
}

func escapeForDisplay(code string) []rune {
	return []rune(terminal.Escape(strings.ReplaceAll(code, "\t", " ")))
}

// WriteSummary writes the count per rule, largest first. It belongs on standard error, and is silent without findings.
func WriteSummary(w io.Writer, findings []Finding, rules []*rule.Rule) error {
	findings = SortFindings(findings)
	if len(findings) == 0 {
		return nil
	}
	counts, width := map[string]int{}, 0
	for _, f := range findings {
		counts[f.Rule]++
		width = max(width, len(f.Rule))
	}
	summaries := map[string]string{}
	for _, r := range rules {
		summaries[r.ID] = r.Summary
	}
	ids := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), strings.Compare(a, b))
	})
	style := terminal.DetectStyle(w)
	lines := []string{style.Colorize(terminal.Bold, formatTotals(findings)+":")}
	for _, id := range ids {
		row := fmt.Sprintf("  %*d  %-*s  %s", len(strconv.Itoa(counts[ids[0]])), counts[id], width, id, style.Colorize(terminal.Dim, summaries[id]))
		lines = append(lines, strings.TrimRight(row, " "))
	}
	_, err := fmt.Fprintf(w, "%s\nRun \"reslint explain %s\" for the impact, the fix and an example.\n", strings.Join(lines, "\n"), ids[0])
	return err
}

// formatTotals counts the sorted findings, their causes if there are fewer, and each severity that occurs.
func formatTotals(findings []Finding) string {
	totals := terminal.FormatCount(len(findings), "finding")
	if causeCount := len(groupByCause(findings)); causeCount < len(findings) {
		totals += " with " + terminal.FormatCount(causeCount, "cause")
	}
	countsBySeverity := map[rule.Severity]int{}
	for _, f := range findings {
		countsBySeverity[f.Severity]++
	}
	var counts []string
	for _, severity := range []rule.Severity{rule.Error, rule.Warning} {
		if count := countsBySeverity[severity]; count > 0 {
			counts = append(counts, terminal.FormatCount(count, string(severity)))
		}
	}
	return totals + " (" + strings.Join(counts, ", ") + ")"
}
