package link

import (
	"github.com/reslint/reslint/internal/analysis/execute"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
)

// program implements policy.Program and callpath.Program for one binary.
type program struct{ *execute.Machine }

func (program) FindSiteRange(site *ref.Site) ref.Range { return newRange(site) }

func (program) FindTermRange(t *term.Term) ref.Range {
	if t == nil {
		return ref.Range{}
	}
	return newRange(t.Definition)
}

func (p program) FormatCallee(site *ref.Site) string { return p.GetSite(site).Callee }

func (p program) IgnoresContext(site *ref.Site) bool { return p.GetSite(site).IgnoresContext }

func (p program) IsLibraryCall(site *ref.Site) bool { return p.GetSite(site).IsLibraryCall }

func (p program) IsCreatedPerCall(site *ref.Site) bool { return p.GetSite(site).IsCreatedPerCall }

func (p program) IsLocalVar(variable *ref.Var) bool {
	return variable != nil && p.IsFirstParty(variable.Package)
}

// LivesForOneCall is true because the package that holds a back-off judges its sharing by itself.
func (program) LivesForOneCall(*term.Term) bool { return true }

func (p program) EvaluatePredicate(predicate *term.Term, failure policy.Failure) (result, ok bool) {
	body := p.FindBody(predicate)
	if body == nil {
		return false, false
	}
	return body.PredicateResults[failure] == summary.Yes, body.PredicateResults[failure] != summary.Unknown
}
