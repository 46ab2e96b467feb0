package rule

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/model"
)

// RunInspect runs the Inspect functions of rules on one package, and returns the unfiltered findings.
func RunInspect(rules []*Rule, result *model.Result) []Finding {
	pass := Pass{Package: result.Package, findings: new([]Finding)}
	for _, pass.rule = range rules {
		if pass.rule.Inspect != nil && len(pass.Files) > 0 {
			pass.rule.Inspect(&pass, result.Code)
		}
	}
	return *pass.findings
}

// RunCheck runs the Check functions of rules on packages, which must share one file set. It filters their
// findings together with inspected, the results of RunInspect, and groups them by the package of their range.
func RunCheck(rules []*Rule, packages []*model.Package, inspected []Finding) map[*model.Package][]Finding {
	f := newFilter(rules, packages)
	f.addFindings(inspected)
	for _, checksIgnores := range []bool{false, true} {
		for _, pkg := range packages {
			pass := Pass{Package: pkg, findings: new([]Finding)}
			if checksIgnores {
				pass.filter = f
			}
			for _, pass.rule = range rules {
				if pass.rule.Check != nil && pass.rule.ChecksIgnores == checksIgnores && len(pkg.Files) > 0 {
					pass.rule.Check(&pass)
				}
			}
			f.addFindings(*pass.findings)
		}
	}
	for _, findings := range f.accepted {
		slices.SortFunc(findings, compareFindings)
	}
	return f.accepted
}
