// Package mapview renders the map of outbound calls as a table, as JSON and as an HTML page.
package mapview

import (
	"bufio"
	"fmt"
	"io"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/terminal"
)

// Format is a value of the map's -format flag.
type Format string

// The formats.
const (
	Table Format = "table"
	JSON  Format = "json"
	HTML  Format = "html"
)

// A writer leaves write errors to the buffer, which keeps the first for Flush.
var writers = map[Format]func(*bufio.Writer, *view) error{Table: writeTable, JSON: writeJSON, HTML: writePage}

// ParseFormat checks a format's name, so that a typo fails before the analysis and not after.
func ParseFormat(name string) (Format, error) {
	if writers[Format(name)] == nil {
		return "", fmt.Errorf("unknown map format %q; use table, json or html", name)
	}
	return Format(name), nil
}

// Grouping is a value of the map's -by flag. It selects the rows of the table and the first tab of the page.
type Grouping string

// The groupings.
const (
	BySystem Grouping = "system"
	ByEntry  Grouping = "entry"
)

// ParseGrouping checks a grouping's name.
func ParseGrouping(name string) (Grouping, error) {
	if grouping := Grouping(name); grouping == BySystem || grouping == ByEntry {
		return grouping, nil
	}
	return "", fmt.Errorf("unknown value %q for -by; use system or entry", name)
}

// Options describe the run that gave the map.
type Options struct {
	// Dir is the absolute working directory. Files are shown relative to it.
	Dir string
	// Errors says why some code was not analyzed, so that a saved map is not mistaken for a complete one.
	Errors []string
	// Skipped lists the files and packages that were not analyzed.
	Skipped []callmap.Unchecked
	// Grouping defaults to BySystem.
	Grouping Grouping
	// Style is the result of terminal.DetectStyle for the writer.
	Style terminal.Style
}

// Write renders the calls of the packages, which may come in any order.
func Write(w io.Writer, format Format, packages []callmap.Package, options Options) error {
	if _, err := ParseFormat(string(format)); err != nil {
		return err
	}
	buffer := bufio.NewWriter(w)
	if err := writers[format](buffer, newView(packages, options)); err != nil {
		return err
	}
	return buffer.Flush()
}
