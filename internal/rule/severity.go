package rule

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/config"
)

// Severity classifies a finding by its impact.
type Severity string

const (
	// Error means that the code misbehaves when the failure that it was written for happens.
	Error Severity = "error"
	// Warning means that protection is missing or departs from the guide.
	Warning Severity = "warning"
)

// IsAtLeast reports whether s is threshold or more severe.
func (s Severity) IsAtLeast(threshold Severity) bool { return s == Error || threshold != Error }

// GetDefaultSeverity returns the severity of the rule's findings, unless a finding or the settings override it.
func (r *Rule) GetDefaultSeverity() Severity { return cmp.Or(r.Severity, Warning) }

// ListSelectors returns the names that select the rule in the settings, the most specific first.
func (r *Rule) ListSelectors() []string { return []string{r.ID, r.Analyzer, config.AllRules} }

// FindConfiguredSeverity returns the level of the most specific entry of settings that selects the rule, or "".
// At equal specificity, the last entry takes precedence. A file takes precedence over the one that it extends.
func (r *Rule) FindConfiguredSeverity(settings *config.Settings) Severity {
	for file := range settings.WalkChain() {
		for _, selector := range r.ListSelectors() {
			for _, entry := range slices.Backward(file.Severity) {
				if entry.Rule == selector {
					return Severity(entry.Level)
				}
			}
		}
	}
	return ""
}
