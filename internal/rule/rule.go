// Package rule holds a rule's record and the one way to report a finding.
package rule

import (
	"strings"

	"github.com/reslint/reslint/internal/analysis/model"
)

const docsURL = "https://github.com/reslint/reslint/blob/main/docs/rules/"

// Rule is the one record of a rule. It feeds the analyzer, explain, SARIF and the docs.
type Rule struct {
	ID string
	// Analyzer is the name of the analyzer that runs the rule. Set.Add fills it in.
	Analyzer string
	// Severity is the default for the rule's findings. The zero value means Warning.
	Severity Severity
	// SeverityNote continues "Severity: error" in the docs of a rule whose findings may override it.
	SeverityNote string
	// LocationNoun names what a finding is at, as in "and 11 more calls". The zero value means "location".
	LocationNoun string
	// Strict rules are off until enabled.
	Strict bool
	// CommandOnly rules read the file system, which only reslint's own driver tracks. Other drivers replay its findings.
	CommandOnly bool
	// SeesGenerated rules report in generated files too.
	SeesGenerated bool
	// SkipsOneShot rules report nothing in a function that only one-shot programs run.
	SkipsOneShot bool
	// ChecksIgnores rules run after the others, and may call Pass.IsUnusedIgnore.
	ChecksIgnores bool
	// OffersFix rules attach a suggested fix to the findings for which an edit is safe.
	OffersFix bool

	// Summary is one sentence that says what must hold.
	Summary string
	// Rationale gives the impact of a violation and its fix.
	Rationale string
	// Exceptions lists similar code that is not reported.
	Exceptions string
	// Limitations lists what the rule cannot analyze.
	Limitations string
	// Bad and Good are examples with and without the finding: declarations with no package
	// clause or imports, or a txtar archive of such files.
	Bad, Good string

	// Inspect finds what needs the SSA, syntax or types of the package. Check runs after linking, on the
	// records alone. Either may be nil.
	Inspect func(*Pass, *model.Code)
	Check   func(*Pass)
}

// URL is the address of the rule's page.
func (r *Rule) URL() string {
	return docsURL + strings.ToLower(r.ID) + ".md"
}
