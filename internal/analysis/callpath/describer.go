// Package callpath turns effects into the plain records that rules judge: outbound calls with the paths to
// them, the regions under policies, retried calls and entry points.
//
// A record combines the frames of an effect with those of its transport chain and the deadlines of its
// context. It holds no terms. The package uses no SSA, so the per-package analysis and the linker describe
// a call in the same way.
package callpath

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
)

// Program is what a Describer needs from the code around it.
type Program interface {
	FindSiteRange(site *ref.Site) ref.Range
	FindTermRange(t *term.Term) ref.Range
	// FormatCallee returns the name of what is called at site.
	FormatCallee(site *ref.Site) string
	// IgnoresContext reports whether the outbound call at site does not use the context that carries its timeout.
	IgnoresContext(site *ref.Site) bool
}

// Describer builds records.
type Describer struct {
	terms    *summary.Evaluator
	requests *request.Reader
	policies *policy.Resolver
	program  Program
}

// NewDescriber returns a Describer for program.
func NewDescriber(terms *summary.Evaluator, requests *request.Reader, policies *policy.Resolver, program Program) *Describer {
	return &Describer{terms, requests, policies, program}
}

// Linkage says how the linker found a record. It is empty for one that a package shows by itself.
type Linkage struct {
	IsLinked bool
	// Binary is the import path of the main package, if the module has several.
	Binary string
	// Wiring lists where the components on the path are constructed, each with its constructor or type.
	Wiring []ref.NamedRange
}

// OutboundCall is an outbound call as seen from one of its callers.
type OutboundCall struct {
	ref.Range
	// Method is the HTTP method, if it is known.
	Method                     string
	IsRPC, IsProbe, IsLoopback bool
	// InOtherPackage says that another package makes the call.
	InOtherPackage bool
	// Policies lie between that caller and the call, the outermost first.
	Policies []*policy.Policy
}

// DescribeOutboundCall describes effect, with the policies of its client.
func (d *Describer) DescribeOutboundCall(effect *summary.Effect) OutboundCall {
	sent := d.requests.GetRequest(effect.Call)
	return OutboundCall{
		Range: d.program.FindSiteRange(effect.Site), Method: sent.Method, IsRPC: sent.IsRPC(),
		IsProbe: d.requests.IsProbe(effect), IsLoopback: d.requests.IsLoopback(effect.Call), InOtherPackage: effect.Is(summary.InOtherPackage),
		Policies: d.policies.ListPolicies(d.listAllFrames(effect)),
	}
}

// listAllFrames lists the active frames of effect, followed by those of its transport chain.
func (d *Describer) listAllFrames(effect *summary.Effect) summary.Frames {
	return slices.Concat(effect.Frames.ListActive(), d.policies.GetEffectChain(effect).Frames)
}

// findTightestDeadline returns the shortest timeout among deadlines, from a context chain, and durations.
func (d *Describer) findTightestDeadline(deadlines []*term.Term, durations ...*term.Term) policy.Quantity {
	return d.policies.FindTightest(append(term.Map(deadlines, request.GetDeadlineDuration), durations...)...)
}
