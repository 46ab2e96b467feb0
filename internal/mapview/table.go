package mapview

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/terminal"
)

var statusColors = map[cellStatus]terminal.Attribute{
	present: terminal.Green, missing: terminal.Red, undetermined: terminal.Yellow, absent: terminal.Dim,
}

// section is a titled group of rows. The title is bold, and the note follows it.
type section struct {
	title, note string
	rows        [][]cell
}

// writeTable puts locations last, where a long one cannot push the other columns off the screen.
func writeTable(w *bufio.Writer, v *view) error {
	if v.Grouping == ByEntry {
		writeEntryPoints(w, v)
	} else {
		writeSystems(w, v)
	}
	if len(v.Unchecked) > 0 {
		unchecked := section{title: "Not checked"}
		for _, item := range v.Unchecked {
			unchecked.rows = append(unchecked.rows, []cell{{item.Reason, undetermined}, {formatSubject(item), neutral}, {formatUncheckedLocation(item), neutral}})
		}
		writeSections(w, v.Style, []string{"Reason", "Code", "Location"}, []section{unchecked})
	}
	_, err := fmt.Fprintln(w, formatTotal(v))
	return err
}

func formatTotal(v *view) string {
	total := `No outbound calls found. To count the calls of an SDK, list it under "outbound" in the settings.`
	if v.Total.Calls > 0 {
		share := v.Total.String()
		if percent := v.FormatPercent(); percent != "" {
			share = percent + ": " + share
		}
		total = v.Style.Colorize(terminal.Bold, share) + ", to " + terminal.FormatCount(len(v.Systems), "system")
	} else if len(v.Unchecked) > 0 {
		total = "No outbound calls were checked"
	}
	if len(v.Unchecked) > 0 {
		total += "; not checked: " + terminal.Escape(callmap.SummarizeUnchecked(v.Unchecked))
	}
	return total
}

func writeSystems(w *bufio.Writer, v *view) {
	var sections []section
	for _, system := range v.Systems {
		group := section{title: system.Name, note: fmt.Sprintf(" (%s): %s", system.Kind, system.Total)}
		for _, call := range system.Calls {
			group.rows = append(group.rows, slices.Concat(
				[]cell{newCoverCell(call.Protected), {formatMethod(call), neutral}},
				listCells(call),
				[]cell{{formatLocation(call.File, call.Line) + " " + call.Function, neutral}},
			))
		}
		sections = append(sections, group)
	}
	writeSections(w, v.Style, slices.Concat([]string{"Protected", "Method"}, headings, []string{"Location"}), sections)
}

func writeEntryPoints(w *bufio.Writer, v *view) {
	if len(v.EntryPoints) == 0 {
		_, _ = w.WriteString("No routes, RPC methods or jobs found.\n\n")
	}
	var sections []section
	independent := section{title: "Entry points with no checked outbound call"}
	for _, entry := range v.EntryPoints {
		location := formatLocation(entry.File, entry.Line)
		if entry.Route != "" {
			location += " " + entry.Function
		}
		if len(entry.Dependencies) == 0 {
			independent.rows = append(independent.rows, []cell{{entry.Label, neutral}, {entry.Name, neutral}, {location, neutral}})
			continue
		}
		group := section{title: entry.Name, note: fmt.Sprintf(" (%s): %s", entry.Label, location)}
		for _, dependency := range entry.Dependencies {
			group.rows = append(group.rows, append([]cell{{dependency.System, neutral}}, listDependencyCells(dependency)...))
		}
		sections = append(sections, group)
	}
	writeSections(w, v.Style, append([]string{"System"}, dependencyHeadings...), sections)
	if len(independent.rows) > 0 {
		writeSections(w, v.Style, []string{"Kind", "Name", "Location"}, []section{independent})
	}
}

// writeSections aligns the columns of all sections, so that a column can be read down the page.
func writeSections(w *bufio.Writer, style terminal.Style, columnNames []string, sections []section) {
	header, widths := make([]cell, len(columnNames)), make([]int, len(columnNames))
	for i, name := range columnNames {
		header[i], widths[i] = cell{strings.ToUpper(name), absent}, len(name)
	}
	for _, group := range sections {
		for _, row := range group.rows {
			for column := range row {
				row[column].Text = terminal.Escape(row[column].Text)
				widths[column] = max(widths[column], utf8.RuneCountInString(row[column].Text))
			}
		}
	}
	for _, group := range sections {
		_, _ = fmt.Fprintln(w, style.Colorize(terminal.Bold, terminal.Escape(group.title))+terminal.Escape(group.note))
		for _, row := range append([][]cell{header}, group.rows...) {
			line := ""
			for column, cell := range row {
				line += "  " + style.Colorize(statusColors[cell.Status], cell.Text) + strings.Repeat(" ", widths[column]-utf8.RuneCountInString(cell.Text))
			}
			_, _ = fmt.Fprintln(w, strings.TrimRight(line, " "))
		}
		_, _ = fmt.Fprintln(w)
	}
}
