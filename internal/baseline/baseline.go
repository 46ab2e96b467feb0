// Package baseline reads and writes the file of accepted findings, and matches findings against it.
package baseline

import (
	"go/token"
	"os"

	"github.com/reslint/reslint/internal/rule"
)

// Finding is what a baseline needs to know of a finding.
type Finding struct {
	Rule string
	// File is absolute. Lines and columns start at 1, and columns count bytes.
	File         string
	Line, Column int
	// Extent is nil if the rule has none, or if it is not comparable with that of a linked run.
	Extent *rule.Extent
}

// NewFinding returns the finding of the rule ruleID at position.
func NewFinding(ruleID string, position token.Position, extent *rule.Extent) Finding {
	return Finding{ruleID, position.Filename, position.Line, max(position.Column, 1), extent} // a //line directive may give no column
}

// entry is an accepted finding.
type entry struct {
	Identity
	Extent *rule.Extent `json:"extent,omitempty"`
	// IsVersion1 marks an entry that was written in format version 1, when some findings had other positions.
	IsVersion1 bool `json:"v1,omitempty"`
}

// Baseline is a set of accepted findings, which are not reported.
type Baseline struct{ entries []entry }

// Verdict is the result of matching one finding.
type Verdict struct {
	// HasEntry is set if the baseline has an entry for the finding.
	HasEntry bool
	// Regression says how the finding is worse than its entry, or is "".
	Regression string
}

// IsAccepted reports whether the baseline suppresses the finding.
func (v Verdict) IsAccepted() bool { return v.HasEntry && v.Regression == "" }

// FormatMessage returns the message of a finding that is not accepted.
func (v Verdict) FormatMessage(message string) string {
	if v.Regression == "" {
		return message
	}
	return "worse than in the baseline (" + v.Regression + "): " + message
}

// Match returns the verdict on each finding.
func (b *Baseline) Match(findings []Finding, readFile ReadFileFunc) []Verdict {
	return matchEntries(b.entries, findings, readFile).verdicts
}

// CountUnused counts the entries in scope that match none of findings.
func (b *Baseline) CountUnused(findings []Finding, scope Scope) int {
	unused := matchEntries(b.entries, findings, os.ReadFile).listUnusedEntries()
	return len(unused) - len(scope.findOutOfScope(unused, findings))
}
