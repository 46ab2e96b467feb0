package callmap

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/terminal"
)

// UncheckedKind is the unit of code that was not checked.
type UncheckedKind string

// The values of UncheckedKind.
const (
	UncheckedCall     UncheckedKind = "call"
	UncheckedFunction UncheckedKind = "function"
	UncheckedFile     UncheckedKind = "file"
	UncheckedPackage  UncheckedKind = "package"
)

// UncheckedKinds lists the kinds in the order in which they are shown.
var UncheckedKinds = []UncheckedKind{UncheckedCall, UncheckedFunction, UncheckedFile, UncheckedPackage}

// Unchecked is code that no rule judged. The map's JSON shows it as it is.
type Unchecked struct {
	Kind UncheckedKind `json:"kind"`
	// Reason is a short phrase by which items are grouped, and Detail may elaborate on it.
	Reason   string `json:"reason"`
	Detail   string `json:"detail,omitempty"`
	Callee   string `json:"callee,omitempty"`
	Package  string `json:"package,omitempty"`
	Function string `json:"function,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Column   int    `json:"column,omitempty"`
}

// Coverage says how much of some code the rules judged.
type Coverage struct {
	// CallCount counts the checked outbound calls.
	CallCount int
	Unchecked []Unchecked
}

// ComputeCoverage returns the coverage of the hand-written files of pkg. It agrees with Build.
func ComputeCoverage(pkg *model.Package) Coverage {
	return Coverage{len(listCalls(pkg)), listUnchecked(pkg)}
}

func listUnchecked(pkg *model.Package) []Unchecked {
	var items []Unchecked
	for _, call := range pkg.Unchecked {
		if !isMapped(pkg, call.Pos) {
			continue
		}
		position := pkg.Fset.Position(call.Pos)
		item := Unchecked{
			Kind: UncheckedCall, Reason: call.Reason, Detail: call.Detail, Callee: call.Callee,
			Package: pkg.Path, File: position.Filename, Line: position.Line, Column: position.Column,
		}
		if call.Callee == "" {
			item.Kind = UncheckedFunction
		}
		if call.In != nil {
			item.Function = call.In.String()
		}
		// Several binaries may leave the same call unresolved.
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}

// SummarizeUnchecked counts items by kind and reason, as in "3 calls (2 redis, 1 smtp), 1 file (build constraints)".
func SummarizeUnchecked(items []Unchecked) string {
	var parts []string
	for _, kind := range UncheckedKinds {
		total, countsByReason := 0, map[string]int{}
		for _, item := range items {
			if item.Kind == kind {
				total++
				countsByReason[item.Reason]++
			}
		}
		if total > 0 {
			parts = append(parts, fmt.Sprintf("%s (%s)", terminal.FormatCount(total, string(kind)), formatReasons(countsByReason)))
		}
	}
	return strings.Join(parts, ", ")
}

// formatReasons lists the most frequent reasons first, and omits the count of a single reason.
func formatReasons(counts map[string]int) string {
	const maxReasonCount = 4
	reasons := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	if len(reasons) == 1 {
		return reasons[0]
	}
	var parts []string
	otherCount := 0
	for i, reason := range reasons {
		if i < maxReasonCount {
			parts = append(parts, fmt.Sprintf("%d %s", counts[reason], reason))
		} else {
			otherCount += counts[reason]
		}
	}
	if otherCount > 0 {
		parts = append(parts, fmt.Sprintf("%d other", otherCount))
	}
	return strings.Join(parts, ", ")
}
