package driver

import (
	"os"
	"slices"

	"github.com/reslint/reslint/internal/baseline"
)

// ListBaselineFindings returns the diagnostics of packages, in order, in the form that a baseline matches.
func ListBaselineFindings(packages []Package) (findings []baseline.Finding) {
	for _, pkg := range packages {
		for _, d := range pkg.Diagnostics {
			findings = append(findings, baseline.NewFinding(d.Category, d.Start, d.Extent))
		}
	}
	return findings
}

// ApplyBaseline returns a copy of packages without the diagnostics that accepted suppresses. The message of
// one that got worse says how. accepted may be nil.
func ApplyBaseline(packages []Package, accepted *baseline.Baseline) []Package {
	if accepted == nil {
		return packages
	}
	verdicts := accepted.Match(ListBaselineFindings(packages), os.ReadFile)
	filtered := slices.Clone(packages)
	for i, pkg := range packages {
		filtered[i].Diagnostics = nil
		for j, d := range pkg.Diagnostics {
			if !verdicts[j].IsAccepted() {
				d.Message = verdicts[j].FormatMessage(d.Message)
				filtered[i].Diagnostics = append(filtered[i].Diagnostics, d)
			}
		}
		verdicts = verdicts[len(pkg.Diagnostics):]
	}
	return filtered
}
