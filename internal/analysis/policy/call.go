package policy

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// GetTransportChain returns the chain that the outbound call term call goes through.
func (r *Resolver) GetTransportChain(call *term.Term) TransportChain {
	return r.restrictRetries(r.getCallChain(call), call)
}

// GetEffectChain is GetTransportChain without the policies that the frames of effect have entered already.
func (r *Resolver) GetEffectChain(effect *summary.Effect) TransportChain {
	chain := r.getCallChain(effect.Call)
	chain.Frames = slices.DeleteFunc(slices.Clone(chain.Frames), func(inner summary.PolicyFrame) bool {
		return isReentrant(inner) && slices.ContainsFunc(effect.Frames.ListActive(), func(outer summary.PolicyFrame) bool {
			return isReentrant(outer) && r.mayBeSamePolicy(outer.Value, inner.Value)
		})
	})
	return r.restrictRetries(chain, effect.Call)
}

func isReentrant(frame summary.PolicyFrame) bool {
	return frame.Value != nil && frame.Value.Spec().Has(catalog.Reentrant)
}

func (r *Resolver) mayBeSamePolicy(a, b *term.Term) bool {
	first, second := r.requests.ReadOptions(a).Constructor, r.requests.ReadOptions(b).Constructor
	return first == nil || second == nil || first.Definition == nil || second.Definition == nil || first.Definition == second.Definition
}

func (r *Resolver) getCallChain(call *term.Term) TransportChain {
	chain, ok := r.callChains[call]
	if !ok {
		chain = r.applyCallOptions(r.computeCallChain(call), r.requests.GetRequest(call).CallOptions)
		r.callChains[call] = chain
	}
	return chain
}

func (r *Resolver) computeCallChain(call *term.Term) TransportChain {
	sent, spec := r.requests.GetRequest(call), call.Spec()
	chain := opaqueChain
	switch {
	case call.IsOperation(term.SDKOperation):
		return r.computeSDKChain(sent, request.GetDefaults(call))
	case sent.Client != nil && sent.OverridesClient:
		chain = r.computeLibraryChain(term.NewList([]*term.Term{sent.Client, call}))
	case sent.Client != nil:
		chain = r.GetClientChain(sent.Client)
		if chain.Constructor == nil && spec != nil && spec.Policy == catalog.Retry {
			// A client whose whole purpose is to retry does so even when it is injected.
			chain = newLibraryChain(summary.NewFrames(catalog.Retry, term.NewUninterpretedCall("", nil, nil))).Append(chain)
		}
	case sent.Has(catalog.ProcessDefault):
		chain = r.computeDefaultChain(call)
	}
	if call.IsOperation(term.TimedOperation) && !slices.ContainsFunc(call.Arg(3).Args, hasZeroTimeout) {
		chain.HasTimeout = summary.Yes
	}
	// A library's own request type can carry its policies.
	if receiver := call.Arg(0); receiver.Spec().Is(catalog.Composition) {
		chain = newLibraryChain(r.terms.ListPolicyFrames(receiver)).Append(chain)
	}
	return chain
}

// hasZeroTimeout reports whether params is a literal, which lacks the timeout that a generated constructor sets.
func hasZeroTimeout(params *term.Term) bool {
	mayLimit := func(field term.Field) bool { return catalog.RequestLimit.MatchString(field.Name) }
	return params.Op == term.OpObject && !params.Is(term.MayBeClobbered) && !slices.ContainsFunc(params.Fields, mayLimit)
}

// applyCallOptions returns chain with the retry settings among options added to each interceptor that accepts them.
func (r *Resolver) applyCallOptions(chain TransportChain, options []*term.Term) TransportChain {
	options = slices.DeleteFunc(slices.Clone(options), func(option *term.Term) bool { return option.Spec() == nil || option.Spec().Policy != catalog.Retry })
	if len(options) == 0 {
		return chain
	}
	chain.Frames = term.Map(chain.Frames, func(frame summary.PolicyFrame) summary.PolicyFrame {
		if frame.Value != nil && frame.Value.Spec().Has(catalog.AcceptsCallOptions) {
			frame.Value = term.NewList(slices.Insert(options, 0, frame.Value))
			chain.libraryPolicies = append(slices.Clip(chain.libraryPolicies), frame.Value)
		}
		return frame
	})
	return chain
}

// restrictRetries returns chain without the retries that are not known to repeat call.
func (r *Resolver) restrictRetries(chain TransportChain, call *term.Term) TransportChain {
	if !chain.Frames.HasPolicy(catalog.Retry) {
		return chain
	}
	chain.Frames = slices.DeleteFunc(slices.Clone(chain.Frames), func(frame summary.PolicyFrame) bool {
		if frame.Policy != catalog.Retry {
			return false
		}
		isRepeated := r.repeatsCall(r.GetPolicy(catalog.Retry, frame.Value), call)
		chain.IsOpaque = chain.IsOpaque || isRepeated == summary.Unknown
		return isRepeated != summary.Yes
	})
	return chain
}

// repeatsCall says whether the retry of a client repeats a request with the method and the key of call.
func (r *Resolver) repeatsCall(retry *Policy, call *term.Term) summary.Tristate {
	method := r.requests.GetRequest(call).Method
	switch {
	case retry.retriesAnyMethod == summary.Yes, catalog.IsIdempotentMethod(method):
		return summary.Yes
	case method == "", retry.retriesAnyMethod == summary.Unknown:
		return summary.Unknown
	case !retry.retriesKeyedRequests:
		return summary.No
	}
	switch key := r.requests.FindIdempotencyKey(call); {
	case key == nil && !r.requests.GetRequest(call).Has(catalog.CreatesKeyPerCall):
		return summary.No
	case key != nil && key.Op == term.OpUnknown:
		return summary.Unknown
	}
	return summary.Yes
}
