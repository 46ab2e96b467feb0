// Package output writes findings in each format.
package output

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/rule"
)

// Finding is one violation of a rule.
type Finding struct {
	Rule     string `json:"rule"`
	Analyzer string `json:"analyzer"`
	// File is absolute. Each format converts it to a relative path.
	File string `json:"file"`
	// Lines and columns start at 1, and columns count bytes. The end is exclusive, and zero when unknown.
	Line      int           `json:"line"`
	Column    int           `json:"column"`
	EndLine   int           `json:"endLine,omitempty"`
	EndColumn int           `json:"endColumn,omitempty"`
	Message   string        `json:"message"`
	Severity  rule.Severity `json:"severity"`
	// Cause is equal for the findings of Rule that one change fixes. If it is empty, the finding is its own cause.
	Cause string `json:"cause"`
	// Related lists other code that explains the finding.
	Related []Location `json:"related,omitempty"`
}

// Location is a source range with a message. Its fields have the meanings of those in Finding.
type Location struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine,omitempty"`
	EndColumn int    `json:"endColumn,omitempty"`
	Message   string `json:"message"`
}

// GetLocation returns the range and message of f.
func (f Finding) GetLocation() Location {
	return Location{f.File, f.Line, f.Column, f.EndLine, f.EndColumn, f.Message}
}

// SortFindings returns findings sorted by position, without duplicates.
func SortFindings(findings []Finding) []Finding {
	sorted := slices.SortedStableFunc(slices.Values(findings), compareFindings)
	return slices.CompactFunc(sorted, func(a, b Finding) bool { return compareFindings(a, b) == 0 })
}

func compareFindings(a, b Finding) int {
	return cmp.Or(
		strings.Compare(a.File, b.File),
		cmp.Compare(a.Line, b.Line),
		cmp.Compare(a.Column, b.Column),
		strings.Compare(a.Rule, b.Rule),
		strings.Compare(a.Message, b.Message),
		cmp.Compare(a.EndLine, b.EndLine),
		cmp.Compare(a.EndColumn, b.EndColumn),
	)
}

// getEnd returns the end of the range. A location without one covers one byte.
func (l Location) getEnd() (line, column int) {
	if l.EndLine > l.Line || l.EndLine == l.Line && l.EndColumn > l.Column {
		return l.EndLine, l.EndColumn
	}
	return l.Line, l.Column + 1
}
