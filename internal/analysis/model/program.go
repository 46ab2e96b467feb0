package model

import (
	"net/http"

	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/simulate"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
)

// program implements policy.Program and callpath.Program for one package.
type program struct {
	*Code
	ignoresContext map[*ref.Site]bool
}

// failureInputs gives the response and error that stand for each failure.
var failureInputs = map[policy.Failure]simulate.Input{
	policy.ClientError:  {Status: http.StatusNotFound, Failure: summary.PlainError},
	policy.Cancellation: {Status: http.StatusOK, Failure: summary.CanceledError},
}

func (p *program) EvaluatePredicate(predicate *term.Term, failure policy.Failure) (result, ok bool) {
	body := p.Source.FindBody(predicate)
	if !body.IsLocal() {
		return false, false
	}
	return p.Simulator.EvaluatePredicate(body, failureInputs[failure])
}

func (p *program) FindSiteRange(site *ref.Site) ref.Range { return p.Source.FindSiteRange(site) }

func (p *program) FindTermRange(t *term.Term) ref.Range { return p.Source.FindTermRange(t) }

func (p *program) FormatCallee(site *ref.Site) string {
	return p.Callees.FormatCallee(p.Source.GetInstruction(site))
}

func (p *program) IsLibraryCall(site *ref.Site) bool { return p.Callees.IsLibraryCall(site) }

func (p *program) IsLocalVar(variable *ref.Var) bool { return p.Source.IsLocalVar(variable) }

func (p *program) IsCreatedPerCall(site *ref.Site) bool {
	return site != nil && p.Escapes.IsCreatedPerCall(site)
}

func (p *program) LivesForOneCall(holder *term.Term) bool { return p.Escapes.LivesForOneCall(holder) }

func (p *program) ModifiesDefaultClient() bool { return p.Values.WritesPackageVariable("net/http") }

func (p *program) IgnoresContext(site *ref.Site) bool { return p.ignoresContext[site] }
