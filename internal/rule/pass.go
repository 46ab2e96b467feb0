package rule

import (
	"cmp"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
)

// Finding is one violation of a rule. It is plain data, so that it can be cached.
type Finding struct {
	// Range may lie in any linked package. The finding is reported there.
	Range ref.Range
	// Message names the user's code, the impact and the fix.
	Message string
	// Fix may be nil.
	Fix *analysis.SuggestedFix
	// Related lists other code that explains the finding, such as the wiring. Each Name is shown as its label.
	Related []ref.NamedRange
	// Severity overrides the rule's, if it is set. The severity setting overrides both.
	Severity Severity
	// Cause is equal for the findings of this rule that one change fixes. It must not depend on the checkout
	// directory: see Pass.FormatCause. If it is empty, the finding is its own cause.
	Cause string
	// Extent is set if the finding can get worse without moving.
	Extent *Extent
	// RuleID is set by Pass.Report.
	RuleID string
}

// Pass is what a rule sees of one package: the model's records, and a way to report.
type Pass struct {
	*model.Package

	rule     *Rule
	findings *[]Finding
	// cause is the default for Finding.Cause.
	cause string
	// extent is the default for Finding.Extent.
	extent *Extent
	// filter is nil unless the rule has ChecksIgnores set.
	filter *filter
}

// Report reports a finding. Ignores, exclusions and deduplication apply later.
func (p *Pass) Report(finding Finding) {
	finding.Extent = cmp.Or(finding.Extent, p.extent)
	finding.RuleID, finding.Cause = p.rule.ID, cmp.Or(finding.Cause, p.cause)
	*p.findings = append(*p.findings, finding)
}

// Reportf reports a finding that has only a range and a message.
func (p *Pass) Reportf(at ref.Range, format string, args ...any) {
	p.Report(Finding{Range: at, Message: fmt.Sprintf(format, args...)})
}

// ReportLinkedf is Reportf for a finding about a record with linkage. It adds the wiring as related locations and names the binary.
func (p *Pass) ReportLinkedf(at ref.Range, linkage *callpath.Linkage, format string, args ...any) {
	p.Report(NewLinkedFinding(at, linkage, fmt.Sprintf(format, args...)))
}

// NewLinkedFinding returns a finding with the wiring and the binary of linkage, which may be nil.
func NewLinkedFinding(at ref.Range, linkage *callpath.Linkage, message string) Finding {
	finding := Finding{Range: at, Message: message}
	if linkage == nil {
		return finding
	}
	if isInMain := at.In != nil && at.In.Package == linkage.Binary; linkage.Binary != "" && !isInMain {
		finding.Message = "in the binary " + linkage.Binary + ", " + message
	}
	for _, construction := range linkage.Wiring {
		if construction.Pos.IsValid() && construction.Pos != at.Pos {
			construction.Name = "wired through " + cmp.Or(construction.Name, "a literal") + " in " + construction.In.String()
			finding.Related = append(finding.Related, construction)
		}
	}
	return finding
}

// FormatScope returns the words that limit a claim of absence to what the driver has shown, or "".
func (p *Pass) FormatScope() string {
	if p.IsCheckedAlone() {
		return " in this package"
	}
	return ""
}

// IsUnusedIgnore reports whether the rule ruleID ran, and the ignore d matched none of its findings.
// Only a rule with ChecksIgnores may call it.
func (p *Pass) IsUnusedIgnore(d *source.Directive, ruleID string) bool {
	return p.filter.isUnusedIgnore(d, ruleID)
}
