package directives

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/analyzers/breakers"
	"github.com/reslint/reslint/analyzers/cfgliterals"
	"github.com/reslint/reslint/analyzers/dtoleak"
	"github.com/reslint/reslint/analyzers/requestpath"
	"github.com/reslint/reslint/analyzers/retries"
	"github.com/reslint/reslint/analyzers/singleton"
	"github.com/reslint/reslint/analyzers/stringregistry"
	"github.com/reslint/reslint/analyzers/timeouts"
	"github.com/reslint/reslint/analyzers/whereprot"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-GO-8",
	Severity: rule.Error,
	Summary:  "A `//reslint:` comment is well-formed, and an ignore gives a reason.",
	Rationale: "A malformed directive has no effect, and an ignore with no reason cannot be reviewed. The rule " +
		"also reports an ignore that matches no finding, so that it does not hide a later one.",
	Exceptions:  "Ignores of disabled rules.",
	Limitations: "Unused ignores are not found under `analyzers.New`, or in an unsaved buffer.",
	Bad: `
//reslint:ignore R-RES-TO-2
var client = &http.Client{Timeout: time.Second}`,
	Good: `
//reslint:ignore R-RES-TO-2 the contract with the provider fixes this limit
var client = &http.Client{Timeout: time.Second}`,
	ChecksIgnores: true,
	Check:         checkComments,
})

// Others lists the sets whose rules an ignore can name, beside this one.
var Others = []*rule.Set{
	whereprot.Rules, cfgliterals.Rules, dtoleak.Rules, stringregistry.Rules, singleton.Rules,
	timeouts.Rules, retries.Rules, breakers.Rules, requestpath.Rules,
}

func checkComments(pass *rule.Pass) {
	var ids []string
	for _, set := range append(slices.Clone(Others), Rules) {
		for _, known := range set.Rules() {
			ids = append(ids, known.ID)
		}
	}
	for _, d := range pass.Directives {
		for _, id := range d.Rules {
			if !slices.Contains(ids, id) {
				pass.Reportf(d.Range, "//reslint:ignore names the unknown rule %q, so it ignores nothing%s", id,
					cmp.Or(config.FormatSuggestion("%s", id, ids), `; "reslint rules" lists the ids`))
			} else if d.Problem == "" && pass.IsUnusedIgnore(d, id) {
				pass.Reportf(d.Range, "//reslint:ignore %s matches no finding, and would hide a later one; remove it", id)
			}
		}
		if d.Problem != "" {
			pass.Reportf(d.Range, "//reslint:%s %s", d.Verb, d.Problem)
		}
	}
}
