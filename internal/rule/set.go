package rule

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/config"
)

// defaultModel serves every package's Analyzer variable: two models in one run would declare the same facts.
var defaultModel = model.New(&config.Settings{})

// Set is the rules of one analyzer.
type Set struct {
	Name, Doc string
	rules     []*Rule
}

// Add puts a rule in the set. A rule's file calls it when its package is initialized.
func (s *Set) Add(r Rule) *Rule {
	r.Analyzer = s.Name
	s.rules = append(s.rules, &r)
	slices.SortFunc(s.rules, func(a, b *Rule) int { return strings.Compare(a.ID, b.ID) })
	return &r
}

// Rules lists the set's rules by id.
func (s *Set) Rules() []*Rule { return slices.Clone(s.rules) }

// Default returns the analyzer with the default settings.
func (s *Set) Default() *analysis.Analyzer {
	return s.Analyzer(defaultModel, func(r *Rule) bool { return !r.Strict })
}

// Analyzer returns an analyzer that runs the enabled rules on a model. It checks each package without linking.
func (s *Set) Analyzer(modelAnalyzer *analysis.Analyzer, enabled func(*Rule) bool) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     s.Name,
		Doc:      s.Doc,
		URL:      docsURL + "README.md",
		Requires: []*analysis.Analyzer{modelAnalyzer},
		Run: func(host *analysis.Pass) (any, error) {
			rules := slices.DeleteFunc(s.Rules(), func(r *Rule) bool { return !enabled(r) })
			result := host.ResultOf[modelAnalyzer].(*model.Result)
			result.Mutex.Lock()
			defer result.Mutex.Unlock()
			findings := RunCheck(rules, []*model.Package{result.Package}, RunInspect(rules, result))
			for _, finding := range findings[result.Package] {
				host.Report(convertFinding(finding))
			}
			return nil, nil
		},
	}
}

func convertFinding(finding Finding) analysis.Diagnostic {
	diagnostic := analysis.Diagnostic{
		Pos: finding.Range.Pos, End: finding.Range.End, Message: finding.Message,
		Category: finding.RuleID, URL: (&Rule{ID: finding.RuleID}).URL(),
	}
	if finding.Fix != nil {
		diagnostic.SuggestedFixes = []analysis.SuggestedFix{*finding.Fix}
	}
	return diagnostic
}
