package rule_test

import (
	"go/token"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/directive"
	"github.com/reslint/reslint/internal/rule"
)

func newPackage(start token.Pos) *model.Package {
	return &model.Package{Settings: &config.Settings{}, Files: []model.File{{Start: start, End: start + 99}}}
}

func listMessages(findings []rule.Finding) (messages []string) {
	for _, finding := range findings {
		messages = append(messages, finding.Message)
	}
	return messages
}

func TestFindingBelongsToThePackageOfItsRangeAndUsesItsIgnores(t *testing.T) {
	caller, adapter := newPackage(1), newPackage(101)
	newIgnore := func(pos token.Pos) *source.Directive {
		return &source.Directive{Directive: directive.Directive{Verb: directive.Ignore, Rules: []string{"A"}}, Range: ref.Range{Pos: pos}, From: pos, To: pos}
	}
	adapter.Directives = []*source.Directive{newIgnore(120), newIgnore(130)}
	rules := []*rule.Rule{
		{ID: "UNUSED", ChecksIgnores: true, Check: func(pass *rule.Pass) {
			for _, d := range pass.Directives {
				if pass.IsUnusedIgnore(d, "A") {
					pass.Reportf(d.Range, "ignore at %d", d.Pos)
				}
			}
		}},
		{ID: "A", Check: func(pass *rule.Pass) {
			if pass.Package == caller {
				pass.Reportf(ref.Range{Pos: 110}, "first\nline")
				pass.Reportf(ref.Range{Pos: 110}, "duplicate")
				pass.Reportf(ref.Range{Pos: 120}, "ignored")
				pass.Reportf(ref.Range{Pos: 500}, "in no file")
			}
		}},
	}

	findings := rule.RunCheck(rules, []*model.Package{adapter, caller}, []rule.Finding{{Range: ref.Range{Pos: 5}, RuleID: "DISABLED"}})

	assert.Empty(t, findings[caller])
	assert.Equal(t, []string{"first line (A)", "ignore at 130 (UNUSED)"}, listMessages(findings[adapter]))
}

func TestSkipsOneShotDropsOnlyThatRulesFindingsInOneShotFunctions(t *testing.T) {
	pkg := newPackage(1)
	pkg.OneShotFuncs = map[string]bool{"migrate": true}
	inspected := []rule.Finding{
		{Range: ref.Range{Pos: 1, In: &ref.Func{ID: "migrate"}}, RuleID: "SKIPS", Message: "migrate"},
		{Range: ref.Range{Pos: 2, In: &ref.Func{ID: "migrate"}}, RuleID: "OTHER", Message: "migrate"},
		{Range: ref.Range{Pos: 3, In: &ref.Func{ID: "serve"}}, RuleID: "SKIPS", Message: "serve"},
	}

	findings := rule.RunCheck([]*rule.Rule{{ID: "SKIPS", SkipsOneShot: true}, {ID: "OTHER"}}, []*model.Package{pkg}, inspected)

	assert.Equal(t, []string{"migrate (OTHER)", "serve (SKIPS)"}, listMessages(findings[pkg]))
}

func TestSeverityPrecedence(t *testing.T) {
	for name, test := range map[string]struct {
		ofRule, ofFinding rule.Severity
		configured        []config.Severity
		expected          rule.Severity
	}{
		"warning by default":    {expected: rule.Warning},
		"the rule's":            {ofRule: rule.Error, expected: rule.Error},
		"the finding's":         {ofRule: rule.Error, ofFinding: rule.Warning, expected: rule.Warning},
		"the setting":           {ofFinding: rule.Warning, configured: []config.Severity{{Rule: "all", Level: "error"}}, expected: rule.Error},
		"another rule's":        {configured: []config.Severity{{Rule: "B", Level: "error"}}, expected: rule.Warning},
		"an id over its set":    {configured: []config.Severity{{Rule: "A", Level: "error"}, {Rule: "set", Level: "warning"}}, expected: rule.Error},
		"the last of two equal": {configured: []config.Severity{{Rule: "A", Level: "warning"}, {Rule: "A", Level: "error"}}, expected: rule.Error},
	} {
		pkg := newPackage(1)
		pkg.Settings.Severity = test.configured
		rules := []*rule.Rule{{ID: "A", Analyzer: "set", Severity: test.ofRule}}

		findings := rule.RunCheck(rules, []*model.Package{pkg}, []rule.Finding{{Range: ref.Range{Pos: 1}, RuleID: "A", Severity: test.ofFinding}})

		assert.Equal(t, test.expected, findings[pkg][0].Severity, name)
	}
}
