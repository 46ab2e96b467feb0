package mapview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callmap"
	"github.com/reslint/reslint/internal/output"
)

// addUnchecked lists the unchecked code of packages and of the run, by kind and reason.
func (v *view) addUnchecked(packages []callmap.Package) {
	v.Unchecked = slices.Clone(v.Skipped)
	for _, pkg := range packages {
		v.Unchecked = append(v.Unchecked, pkg.Unchecked...)
	}
	for i, item := range v.Unchecked {
		if item.File != "" {
			v.Unchecked[i].File = output.MakeRelative(v.Dir, item.File)
		}
		if item.Kind == callmap.UncheckedCall {
			v.UncheckedCallCount++
		}
	}
	slices.SortStableFunc(v.Unchecked, func(a, b callmap.Unchecked) int {
		return cmp.Or(
			slices.Index(callmap.UncheckedKinds, a.Kind)-slices.Index(callmap.UncheckedKinds, b.Kind),
			cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Package, b.Package),
		)
	})
}

// formatSubject returns the callee of an unchecked call, or else the kind of item.
func formatSubject(item callmap.Unchecked) string { return cmp.Or(item.Callee, string(item.Kind)) }

func formatUncheckedLocation(item callmap.Unchecked) string {
	location := strings.TrimSpace(cmp.Or(formatLocation(item.File, item.Line), item.Package) + " " + item.Function)
	if item.Detail != "" {
		location += ": " + item.Detail
	}
	return location
}
