package request

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// ContextChain says how a context was derived.
type ContextChain struct {
	// Deadlines are the derivations that set a timeout, the innermost first.
	Deadlines []*term.Term
	// DeferredCancels are the derivations whose function or policy cancels them on return.
	DeferredCancels []*term.Term
	// IsRootedAtBackground says that every alternative leads back to Background or an equivalent.
	IsRootedAtBackground bool
	// IsIncomplete says that some alternative leads to a context of unknown origin.
	IsIncomplete bool
	// IsTruncated says that a bound replaced that origin.
	IsTruncated bool
}

// HasDeadline reports whether deadline is among the chain's.
func (c ContextChain) HasDeadline(deadline *term.Term) bool {
	return slices.ContainsFunc(c.Deadlines, func(other *term.Term) bool { return term.Equal(other, deadline) })
}

// ComputeCallContext returns the chain of the context that the outbound call term call uses.
func (r *Reader) ComputeCallContext(call *term.Term) ContextChain {
	return r.ComputeContextChain(r.GetRequest(call).Context)
}

// ComputeContextChain follows ctx back to its roots. A nil ctx is a call with no context.
func (r *Reader) ComputeContextChain(ctx *term.Term) ContextChain {
	chain := ContextChain{IsRootedAtBackground: true}
	// Alternatives share their parents, so a walk of the tree can take exponential time.
	var visitedUnions []*term.Term
	var visit func(*term.Term)
	visit = func(t *term.Term) {
		spec := t.Spec()
		switch {
		case slices.Contains(visitedUnions, t):
		case t.Op == term.OpUnion:
			visitedUnions = append(visitedUnions, t)
			for _, alternative := range t.Args {
				visit(alternative)
			}
		case spec.Is(catalog.RootContext), t.Op == term.OpZero:
		case spec.Is(catalog.DerivesContext):
			if spec.Policy == catalog.Timeout {
				chain.Deadlines = append(chain.Deadlines, t)
			}
			if t.Is(term.CancelDeferred) {
				chain.DeferredCancels = append(chain.DeferredCancels, t)
			}
			visit(t.Arg(0))
		case t.Name == term.PolicyContextKey:
			if r.maySetDeadline(t.Arg(1)) {
				chain.Deadlines = append(chain.Deadlines, t)
			}
			if slices.ContainsFunc(r.terms.ListExecutionFrames(t.Arg(1)), cancelsOnReturn) {
				chain.DeferredCancels = append(chain.DeferredCancels, t)
			}
			visit(t.Arg(0))
		case t.Name == term.ChildContextKey:
			visit(t.Arg(0))
			chain.IsRootedAtBackground = chain.IsRootedAtBackground && !t.Is(term.MayProtect)
		case findAttachedContext(t) != nil:
			visit(findAttachedContext(t))
		default:
			// The context of a parameter, such as request.Context(), is the caller's to supply.
			isFromCaller := t.Root().Op == term.OpParam || spec != nil && t.Arg(0).Root().Op == term.OpParam
			chain.IsRootedAtBackground, chain.IsIncomplete = false, chain.IsIncomplete || !isFromCaller
			chain.IsTruncated = chain.IsTruncated || t.IsTruncated()
		}
	}
	if ctx != nil {
		visit(ctx)
	}
	return chain
}

// findAttachedContext returns c for the context that accessors read from request.WithContext(c), or else nil.
func findAttachedContext(ctx *term.Term) *term.Term {
	for t := ctx; (t.Op == term.OpCall || t.Op == term.OpField) && len(t.Args) > 0; t = t.Args[0] {
		if t.Name == catalog.RequestWithContext {
			return t.Arg(1)
		}
		if isAccessor := len(t.Args) == 1; !isAccessor {
			break
		}
	}
	return nil
}

func cancelsOnReturn(frame summary.PolicyFrame) bool {
	return frame.Value != nil && frame.Value.Contains(func(part *term.Term) bool { return part.Spec().Has(catalog.CancelsOnReturn) })
}

func (r *Reader) maySetDeadline(execution *term.Term) bool {
	frames := r.terms.ListExecutionFrames(execution)
	return execution.Spec() == nil || frames.HasPolicy(catalog.Timeout) || frames.HasContext(summary.UnknownExecutor)
}

// GetDeadlineDuration returns the timeout of one of a chain's Deadlines, or nil if its policy holds that.
func GetDeadlineDuration(deadline *term.Term) *term.Term {
	if deadline.Name == term.PolicyContextKey {
		return nil
	}
	return StripCurrentTime(deadline.Arg(1))
}

// StripCurrentTime returns d for time.Now().Add(d), and any other term unchanged.
func StripCurrentTime(t *term.Term) *term.Term {
	if t.Op == term.OpCall && len(t.Args) == 2 && t.Args[0].Spec().Is(catalog.ReadsClock) {
		return t.Args[1]
	}
	return t
}
