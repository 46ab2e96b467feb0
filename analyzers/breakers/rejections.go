package breakers

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:           "R-RES-CB-6",
	SkipsOneShot: true,
	Summary:      "An adapter maps a policy's rejection to an error of its port.",
	Rationale: "A caller that gets `gobreaker.ErrOpenState` must import the library to recognize it, and usually " +
		"responds with 500 instead of 503. Test for the rejection in the adapter, and return the port's own " +
		"\"unavailable\" error: one that your package or your domain declares. With reslint's runtime, the rejection " +
		"is `resilience.ErrUnavailable`.",
	Exceptions: "A test for the rejection, there or in a helper. Every error mapped to the port's own type, or wrapped " +
		"with its sentinel. The callers of a reported method, since one change there corrects them all. Start-up " +
		"code and one-shot programs.",
	Limitations: "Rejections of hand-written breakers, and errors that pass through a function that is not " +
		"analyzed.",
	Bad: `
type Rates struct {
	client  *http.Client
	breaker *gobreaker.CircuitBreaker[*http.Response]
}

func (r *Rates) Fetch(url string) (*http.Response, error) {
	return r.breaker.Execute(func() (*http.Response, error) { return r.client.Get(url) })
}`,
	Good: `
var ErrUnavailable = errors.New("billing is unavailable")

type Billing struct {
	api    *billingapi.Client
	policy *resilience.Policy
}

// With gobreaker, test for ErrOpenState and ErrTooManyRequests instead.
func (b *Billing) Invoice(ctx context.Context, id string) (*http.Response, error) {
	resp, err := resilience.Call(ctx, b.policy, func(ctx context.Context) (*http.Response, error) {
		return b.api.GetInvoice(ctx, id)
	})
	if errors.Is(err, resilience.ErrUnavailable) {
		return nil, ErrUnavailable
	}
	return resp, err
}`,
	Inspect: inspectRejections,

	LocationNoun: "method",
})

// rejectingPolicies are the kinds of policy that reject calls.
const rejectingPolicies = catalog.Breaker | catalog.Bulkhead

func inspectRejections(pass *rule.Pass, code *model.Code) {
	for _, fn := range code.Source.Functions {
		runsOnce := fn.Ref.RunsAtStartup || code.EntryPoints.IsOneShot && code.Source.IsMain()
		if runsOnce || !isAdapterBoundary(code, fn) {
			continue
		}
		if effects := code.Summarize(fn).EffectSet; !effects.Has(catalog.Outbound) || effects.Has(catalog.ChecksRejection) {
			continue
		}
		var kinds catalog.PolicyKind
		for _, rejection := range listUnmappedRejections(code, fn) {
			if !isReportedInCallee(code, rejection.err, maxHelperDepth) {
				kinds |= rejection.kinds
			}
		}
		if kinds != 0 {
			at := ref.Range{Pos: fn.Ref.Pos, End: fn.Ref.Pos + token.Pos(len(fn.Ref.Name)), In: fn.Ref}
			pass.WithCause(findRejectionCause(pass, code, fn)).Reportf(at, "%s propagates its %s's rejection unmapped or only wrapped in text, "+
				"so callers cannot detect the outage without importing the policy's library; "+
				"test for it with errors.Is and return a domain error", fn.Ref, kinds.Names()[0])
		}
	}
}

// isAdapterBoundary reports whether fn is an exported method through which an adapter returns errors.
func isAdapterBoundary(code *model.Code, fn *source.FuncInfo) bool {
	isAdapterMethod := fn.Ref.IsAdapter && !fn.Ref.InTransport && !fn.Ref.IsHandler
	return isAdapterMethod && code.Source.IsExposed(fn) && typesutil.ReturnsError(fn.SSA.Signature)
}

// rejection is an error with which policies of kinds reject a call.
type rejection struct {
	err   *term.Term
	kinds catalog.PolicyKind
}

// maxHelperDepth bounds the unexported functions between two adapter methods. Past it, both are reported.
const maxHelperDepth = 8

// isReportedInCallee reports whether err comes out of another adapter method, where one change maps it for all callers.
func isReportedInCallee(code *model.Code, err *term.Term, depth int) bool {
	call, ok := code.Source.GetInstruction(err.Site).(*ssa.Call)
	if !ok || depth == 0 {
		return false
	}
	symbol := code.Callees.FindCallee(call.Common())
	if symbol == nil || symbol.Body == nil || !typesutil.ReturnsError(symbol.Func.Signature()) {
		return false
	}
	inner := listUnmappedRejections(code, symbol.Body)
	if symbol.Body.IsImported() {
		return len(inner) > 0 && code.Callees.IsAdapter(typesutil.FindReceiver(symbol.Func.Signature()))
	}
	inner = slices.DeleteFunc(inner, func(candidate rejection) bool { return candidate.err.Definition != err.Definition })
	if len(inner) > 0 && isAdapterBoundary(code, symbol.Body) {
		return true
	}
	return len(inner) > 0 && !slices.ContainsFunc(inner, func(candidate rejection) bool { return !isReportedInCallee(code, candidate.err, depth-1) })
}

// listUnmappedRejections lists the rejections that fn returns unchanged, or wrapped only in text.
func listUnmappedRejections(code *model.Code, fn *source.FuncInfo) []rejection {
	results := code.Values.ComputeResults(fn)
	if len(results) == 0 {
		return nil
	}
	return slices.DeleteFunc(listErrorSources(code, results[len(results)-1]), func(candidate rejection) bool { return candidate.kinds == 0 })
}

func listErrorSources(code *model.Code, err *term.Term) []rejection {
	switch spec := err.Spec(); {
	case err.Op == term.OpError:
		if kinds := findErrorPolicies(code, err); !kinds.Has(catalog.Fallback) {
			return []rejection{{err, kinds & rejectingPolicies}}
		}
		return nil
	case spec.Is(catalog.RejectionError):
		return []rejection{{err, spec.Policy & rejectingPolicies}}
	case err.Op == term.OpUnion, err.Op == term.OpList, err.Op == term.OpBinary:
	case spec.Is(catalog.WrapsError), spec.Is(catalog.MarksPermanent), spec.Is(catalog.MarksTransient):
		isOwnError := func(arg *term.Term) bool { return arg.Is(term.Sentinel) || arg.Op == term.OpObject }
		if err.Op == term.OpCall && slices.ContainsFunc(term.NewList(err.Args).Args, isOwnError) {
			return nil
		}
	default:
		return nil
	}
	var sources []rejection
	for _, part := range err.Args {
		sources = append(sources, listErrorSources(code, part)...)
	}
	return sources
}

// findErrorPolicies returns the kinds of policy that the OpError term err comes out of.
func findErrorPolicies(code *model.Code, err *term.Term) catalog.PolicyKind {
	call := err.Arg(0)
	if spec := call.Spec(); spec.Is(catalog.Executor) || spec.Is(catalog.AcquiresPermit) {
		return code.Values.Terms.ListExecutionFrames(call).Kinds().Policy
	}
	chain := code.Policies.GetTransportChain(call)
	if chain.EffectSet.Has(catalog.ChecksRejection) {
		// The transport maps its own rejections.
		return chain.Frames.Kinds().Policy &^ rejectingPolicies
	}
	return chain.Frames.Kinds().Policy
}
