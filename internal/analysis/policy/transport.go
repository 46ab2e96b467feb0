package policy

import (
	"cmp"
	"slices"

	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// computeDefaultChain returns the chain of a function that sends through its library's default client.
func (r *Resolver) computeDefaultChain(call *term.Term) TransportChain {
	switch {
	case call.Spec().Policy.Has(catalog.Retry):
		return newLibraryChain(summary.NewFrames(catalog.Retry, call)).Append(defaultChain)
	case r.program.ModifiesDefaultClient():
		return unknownChain
	}
	return defaultChain
}

// GetClientChain returns the chain of a client, transport or connection.
func (r *Resolver) GetClientChain(client *term.Term) TransportChain {
	if !r.terms.Budget.Enter() {
		return truncatedChain
	}
	defer r.terms.Budget.Leave()
	var known, unknown []*term.Term
	alternatives := r.terms.ResolveAlternatives(client)
	for _, alternative := range alternatives {
		switch alternative.Op {
		case term.OpZero:
			// A nil client is replaced before it is used, if there is any other.
		case term.OpUnknown:
			unknown = append(unknown, alternative)
		default:
			known = append(known, alternative)
		}
	}
	if len(known)+len(unknown) > 0 {
		alternatives = append(known, unknown...)
	}
	chain := r.getAlternativeChain(alternatives[0])
	for _, alternative := range alternatives[1:] {
		chain = chain.Join(r.getAlternativeChain(alternative), alternative.Op != term.OpUnknown)
	}
	return chain
}

func (r *Resolver) getAlternativeChain(t *term.Term) TransportChain {
	if known, ok := r.chains[t]; ok {
		return known
	}
	r.chains[t] = unknownChain
	chain := r.computeChain(t)
	r.chains[t] = chain
	return chain
}

func (r *Resolver) computeChain(t *term.Term) TransportChain {
	spec := t.Spec()
	switch {
	case t.Op == term.OpZero, t.Is(term.Scalar) && t.Op != term.OpUnknown:
		return defaultChain
	case t.FindField(term.SendMethodField) != nil:
		return r.computeHandWrittenChain(t.FindField(term.SendMethodField), []*term.Term{t})
	case t.Op == term.OpFunc:
		return r.computeHandWrittenChain(t, nil)
	case t.Is(term.GeneratedClient), t.Op == term.OpObject && t.Type != nil && t.Type.IsGeneratedClient:
		return r.computeGeneratedChain(t)
	case t.Is(term.MayProtect), t.Op == term.OpApply && len(t.Args) > 1:
		return unknownMiddlewareChain
	case spec.Has(catalog.SDKClient):
		// A field of an SDK's client stands for that client.
		return opaqueChain
	case spec.Is(catalog.Composition):
		return newLibraryChain(r.terms.ListPolicyFrames(t)).Append(r.GetClientChain(term.FindArgument(spec, t.Args, catalog.Transport)))
	case spec == nil && t.Op == term.OpCall:
		return r.computeWrapperChain(t)
	}
	return r.computeLibraryChain(t)
}

// computeWrapperChain returns the chain of what an unknown function built, possibly around a known transport.
func (r *Resolver) computeWrapperChain(call *term.Term) TransportChain {
	chain := opaqueChain
	for _, arg := range term.NewList(term.Map(term.NewList(call.Args).Args, r.resolveWrapped)).Args {
		if arg.Spec() != nil && !isRetryOption(arg) || arg.FindField(term.SendMethodField) != nil {
			chain = chain.Append(r.GetClientChain(arg))
		} else if arg.Op == term.OpCall && arg.Name == "" && r.terms.Budget.Enter() {
			// An option or a builder step can carry the client.
			chain = chain.Append(r.computeWrapperChain(arg))
			r.terms.Budget.Leave()
		}
	}
	return chain
}

// resolveWrapped returns the value of arg if that is one client, and else arg.
func (r *Resolver) resolveWrapped(arg *term.Term) *term.Term {
	if !arg.Is(term.Scalar) {
		if resolved := r.terms.Resolve(arg); resolved.Op != term.OpUnion {
			return resolved
		}
	}
	return arg
}

// computeLibraryChain reads the options of a library's client, transport or connection.
func (r *Resolver) computeLibraryChain(client *term.Term) TransportChain {
	options := r.requests.ReadOptions(client)
	chain := newLibraryChain(nil)
	if r.hasRetry(options) {
		chain = newLibraryChain(summary.NewFrames(catalog.Retry, client))
	}
	chain.Constructor, chain.IsOpaque = options.Constructor, options.Has(catalog.MayRetry)
	if client.Op == term.OpGlobal && client.Definition != nil && client.Spec().Has(catalog.ProcessDefault) {
		chain.Constructor = client
	}
	chain.HandlesIdempotency = r.requests.FindIdempotencyKey(client) != nil
	return chain.Append(r.computeOptionChain(options)).Append(r.computeInnerChain(options))
}

// computeOptionChain returns the timeouts, breaker, hooks and interceptors among the options of a client.
func (r *Resolver) computeOptionChain(options *request.Options) TransportChain {
	chain := newLibraryChain(nil)
	if options.IsSet(catalog.EnablesBreaker) {
		chain = newBuiltInChain(catalog.Breaker, frameworkBreaker)
	}
	if isSwitchedOff := options.Values[catalog.EnablesTimeout] != nil && !options.IsSet(catalog.EnablesTimeout); !isSwitchedOff {
		chain.TotalTimeout, chain.CallTimeout = options.Values[catalog.TotalTimeout], options.Values[catalog.CallTimeout]
	}
	chain.ConnectTimeout, chain.ReadTimeout = options.Values[catalog.ConnectTimeout], options.Values[catalog.ReadTimeout]
	chain.IsTruncated = options.Unresolved.IsTruncated()
	for _, hook := range r.requests.ListFunctions(options, catalog.Hook) {
		if body := r.program.FindSummary(hook); body != nil {
			chain.EffectSet |= body.EffectSet
		}
	}
	for _, timeout := range []*term.Term{chain.TotalTimeout, chain.CallTimeout, chain.ReadTimeout} {
		if quantity := r.EvaluateQuantity(timeout); quantity.IsConfigured() || quantity.Value > 0 {
			chain.HasTimeout = summary.Yes
		}
	}
	for _, interceptor := range term.NewList([]*term.Term{cmp.Or(options.Values[catalog.Interceptor], term.Zero)}).Args {
		chain = chain.Append(r.computeInterceptorChain(interceptor))
	}
	return chain
}

var frameworkBreaker = term.NewUninterpretedCall(catalog.FrameworkBreaker, nil, nil)

func (r *Resolver) hasRetry(options *request.Options) bool {
	attempts := options.Values[catalog.Attempts]
	canRetry := attempts != nil || options.Constructor != nil && options.Constructor.Spec().Policy.Has(catalog.Retry)
	return canRetry && !options.IsSet(catalog.DisablesRetry) && r.EvaluateQuantity(attempts) != NewConstant(1)
}

// computeInnerChain returns the chain that a library's client with the given options sends through.
func (r *Resolver) computeInnerChain(options *request.Options) TransportChain {
	constructor := options.Constructor
	ownsPool := constructor != nil && constructor.Spec().Policy.Has(catalog.Pool)
	// An unresolved field of a transport literal, such as its dialer, adds no policy.
	isTransportLiteral := ownsPool && constructor.Op != term.OpCall
	switch {
	case options.Values[catalog.Transport] != nil:
		chain := r.GetClientChain(options.Values[catalog.Transport])
		// A RoundTripper that is passed in is no evidence of a timeout, as a client that is passed in may be.
		isOfUnknownOrigin := chain.HasTimeout == summary.Unknown && chain.Constructor == nil && !chain.IsOpaque && !chain.IsTruncated && len(chain.Frames) == 0
		if isOfUnknownOrigin && constructor != nil && constructor.Name == catalog.HTTPClientKey {
			chain.HasTimeout = summary.No
		}
		return chain
	case options.Unresolved != nil && constructor == nil:
		return unknownChain
	case options.Unresolved != nil && !isTransportLiteral:
		// Injected dial options may hold any interceptor.
		return unknownMiddlewareChain
	case ownsPool:
		return TransportChain{HasTimeout: summary.No, HasOwnPool: summary.Yes}
	}
	return defaultChain
}

func (r *Resolver) computeInterceptorChain(interceptors *term.Term) TransportChain {
	chain := TransportChain{HasTimeout: summary.No}
	for _, interceptor := range r.terms.ResolveElements(interceptors).Alternatives() {
		switch {
		case interceptor.Op == term.OpZero:
		case interceptor.Op == term.OpFunc:
			chain = chain.Append(r.computeHandWrittenChain(r.unwrapDecorator(interceptor), nil))
		case interceptor.Spec().Is(catalog.ClientPolicy):
			chain = chain.Append(newLibraryChain(summary.NewFrames(interceptor.Spec().Policy, interceptor)))
		case interceptor.Spec() != nil:
			chain = chain.Append(newLibraryChain(r.terms.ListPolicyFrames(interceptor)))
		case interceptor.Op != term.OpCall || interceptor.Is(term.MayProtect):
			chain = chain.Append(unknownMiddlewareChain)
		}
	}
	return chain
}

// unwrapDecorator returns the function that middleware returns for the next one, or else middleware itself.
func (r *Resolver) unwrapDecorator(middleware *term.Term) *term.Term {
	if body := r.program.FindSummary(middleware); body == nil || len(body.Results) != 1 || body.Results[0].Op != term.OpFunc {
		return middleware
	}
	return r.terms.Apply(middleware, []*term.Term{term.Unknown}, 0, middleware.Site)
}

// computeHandWrittenChain returns the frames that a RoundTrip, Do or interceptor puts around the request that it forwards.
func (r *Resolver) computeHandWrittenChain(function *term.Term, receiver []*term.Term) TransportChain {
	if r.program.FindSummary(function) == nil {
		return unknownChain
	}
	result := r.invoker.Invoke(function, receiver, nil)
	var longest *TransportChain
	for _, effect := range result.Effects {
		sent := r.requests.GetRequest(effect.Call)
		// Any other request is the transport's own, such as one for a token.
		if isForwarded := sent.Unresolved != nil || sent.Has(catalog.ForwardsRequest); effect.Kind != summary.OutboundCall || !isForwarded {
			continue
		}
		chain := TransportChain{
			HasTimeout: summary.No, Frames: effect.Frames, HandlesIdempotency: effect.Is(summary.HandlesIdempotency), EffectSet: result.EffectSet,
		}
		if len(r.requests.ComputeContextChain(sent.Context).Deadlines) > 0 {
			chain.HasTimeout = summary.Yes
		}
		if sent.Client != nil {
			chain = chain.Append(r.GetClientChain(sent.Client))
		}
		if longest == nil || len(chain.Frames) > len(longest.Frames) {
			longest = &chain
		}
	}
	if longest != nil {
		return *longest
	}
	// A middleware passes the request to a function that it receives.
	chain := TransportChain{HandlesIdempotency: result.EffectSet.Has(catalog.UsesIdempotencyKey)}
	for _, effect := range result.Effects {
		if callsNext := effect.Kind == summary.UnknownCall || effect.Kind == summary.IndirectCall; callsNext && len(effect.Frames) > len(chain.Frames) {
			chain.Frames = effect.Frames
		}
	}
	return chain
}

// computeGeneratedChain returns the chain of the clients among the options of a generated client.
func (r *Resolver) computeGeneratedChain(client *term.Term) TransportChain {
	chain := defaultChain
	chain.HandlesIdempotency = r.requests.FindIdempotencyKey(client) != nil
	parts := term.NewList(client.Args).Args
	for _, field := range client.Fields {
		if slices.Contains(catalog.GeneratedTransportFields, field.Name) {
			parts = append(parts, field.Value)
		}
	}
	for _, part := range parts {
		for _, option := range term.NewList(r.terms.ResolveAlternatives(part)).Args {
			if isRequestEditor := option.Op == term.OpFunc; isRequestEditor {
				chain.HandlesIdempotency = chain.HandlesIdempotency || r.requests.FindIdempotencyKey(option) != nil
				continue
			}
			inner := r.GetClientChain(option)
			if addsNothing := inner.HasOwnPool == summary.No && inner.HasTimeout == summary.No && len(inner.Frames) == 0 && inner.Constructor == nil; addsNothing {
				chain.HandlesIdempotency = chain.HandlesIdempotency || inner.HandlesIdempotency
			} else {
				chain = chain.Append(inner)
			}
		}
	}
	return chain
}
