package policy

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// computeSDKChain returns the chain of the request sent of an SDK with the built-in policies defaults, which may be Zero.
func (r *Resolver) computeSDKChain(sent *request.Request, defaults *term.Term) TransportChain {
	if defaults.Op != term.OpZero && defaults.Name != catalog.InferredRetry {
		return r.computeCatalogSDKChain(sent, defaults)
	}
	// A service in a field of the SDK's client sends as that client does.
	client := sent.Client
	for client.Op == term.OpField && client.Var != nil && !r.program.IsLocalVar(client.Var) {
		client = client.Args[0]
	}
	// The SDK may add anything to the client that it received.
	chain, alternatives := opaqueChain, r.terms.ResolveAlternatives(client)
	for _, alternative := range alternatives {
		if alternative.Op == term.OpCall && (alternative.Spec() == nil || isRetryOption(alternative)) {
			chain = chain.Append(r.computeWrapperChain(alternative))
		}
	}
	if defaults.Op == term.OpZero || len(alternatives) > 1 || alternatives[0].Op != term.OpCall {
		return chain
	}
	attempts := r.findInferredAttempts(append([]*term.Term{alternatives[0]}, sent.CallOptions...), defaults.Arg(0), defaults.Arg(1))
	if attempts == nil {
		return chain
	}
	return newBuiltInChain(catalog.Retry, term.NewUninterpretedCall(catalog.InferredRetry, []*term.Term{attempts}, nil)).Append(chain)
}

func isRetryOption(t *term.Term) bool {
	return t.Name == catalog.RetryLimitOption || t.Name == catalog.RetryOption || t.Name == catalog.RetrySetter
}

// findInferredAttempts returns what the constructions and options in settings make of the limit attempts,
// or nil if they may disable the retry unseen. The argument of a limit's option plus offset is a count of attempts.
func (r *Resolver) findInferredAttempts(settings []*term.Term, attempts, offset *term.Term) *term.Term {
	if !r.terms.Budget.Enter() {
		return nil
	}
	defer r.terms.Budget.Leave()
	configuresRetry := func(field term.Field) bool { return catalog.RetrySetting.MatchString(field.Name) }
	for _, setting := range settings {
		if setting.Is(term.Scalar) {
			continue
		}
		switch setting = r.terms.Resolve(setting); {
		case attempts == nil, setting.Is(term.MayBeClobbered), slices.ContainsFunc(setting.Fields, configuresRetry):
			return nil
		case setting.Name == catalog.RetryLimitOption && offset.Op == term.OpNumber:
			attempts = term.NewSum(setting.Arg(0), offset.Number)
		case isRetryOption(setting):
			return nil
		case setting.Spec() != nil, setting.IsFixed(), setting.Op == term.OpBinary, setting.Op == term.OpObject:
		case setting.Op == term.OpCall, setting.Op == term.OpList:
			attempts = r.findInferredAttempts(setting.Args, attempts, offset)
		default:
			return nil
		}
	}
	return attempts
}

// computeCatalogSDKChain applies the options of the client and of the call to defaults.
// A client of unknown origin is taken to retry as by default, an unknown number of times, and may have any timeout.
func (r *Resolver) computeCatalogSDKChain(sent *request.Request, defaults *term.Term) TransportChain {
	settings := term.NewList(slices.Concat([]*term.Term{defaults, sent.Client}, sent.CallOptions))
	client := term.New(term.Term{Op: term.OpCall, Name: catalog.SDKConstructor, Args: []*term.Term{term.Zero, settings}})
	options := r.requests.ReadOptions(client)
	isResolved := options.Unresolved == nil

	chain := newLibraryChain(nil)
	// A limit that the user sets is most often there to disable the retry.
	isLimitOverridden := !isResolved && options.Values[catalog.Attempts] == term.Unknown && !options.Specs[catalog.Attempts].Has(catalog.BuiltIn)
	if mayRetry := options.Has(catalog.MayRetry) || isLimitOverridden; mayRetry {
		chain.IsOpaque = true
	} else if r.hasRetry(options) {
		chain = newBuiltInChain(catalog.Retry, client)
	}
	// An SDK that retries by default sends only requests that its vendor takes to be safe to repeat, by its own key if need be.
	chain.HandlesIdempotency = r.hasRetry(r.requests.ReadOptions(defaults))

	transport := options.Values[catalog.Transport]
	hasTransport := transport != nil && transport.Op != term.OpZero
	// The default timeout is that of the default HTTP client.
	if options.Specs[catalog.TotalTimeout].Has(catalog.BuiltIn) && (hasTransport || !isResolved) {
		options.Values[catalog.TotalTimeout] = nil
	}
	chain = chain.Append(r.computeOptionChain(options))
	switch {
	case hasTransport:
		chain = chain.Append(r.GetClientChain(transport))
	case !isResolved && options.Unresolved.Op == term.OpCall:
		chain = chain.Append(r.computeWrapperChain(options.Unresolved))
	case !isResolved:
		chain = chain.Append(opaqueChain)
	}
	if chain.HasTimeout == summary.No && (options.Has(catalog.MayHaveTimeout) || !isResolved) {
		chain.HasTimeout = summary.Unknown
	}
	return chain
}
