package mapview

import (
	"bufio"
	_ "embed"
	"html/template"
	"strings"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/terminal"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

// writePage renders everything on this side, so the page reads and prints without its script, which only filters.
// The template is parsed here and not at start-up, which go vet pays for once per package.
func writePage(w *bufio.Writer, v *view) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"listCells": listCells, "listDependencyCells": listDependencyCells, "listFaults": listFaults,
		"newImpactCell": newImpactCell, "newAttemptsCell": newAttemptsCell, "newWaitCell": newWaitCell,
		"formatMethod": formatMethod, "formatLocation": formatLocation, "formatSubject": formatSubject,
		"summarizeUnchecked": callmap.SummarizeUnchecked, "splitAfter": strings.SplitAfter, "formatCount": terminal.FormatCount,
	}).Parse(pageHTML)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"View": v, "Diagram": layOutDiagram(v), "Headings": headings, "DependencyHeadings": dependencyHeadings,
		"CSS": template.CSS(pageCSS), "JS": template.JS(pageJS),
	})
}

// listFaults lists, for the page's filter, the headings of the call's red cells.
func listFaults(call callmap.Call) string {
	var faults []string
	for i, cell := range listCells(call) {
		if cell.Status == missing {
			faults = append(faults, headings[i])
		}
	}
	return strings.Join(faults, ",")
}
