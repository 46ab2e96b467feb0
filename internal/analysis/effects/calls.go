package effects

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/callee"
	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

func (s *Summarizer) computeCallEffects(call ssa.CallInstruction) summary.CallEffects {
	common := call.Common()
	if ssautil.GetBuiltinName(common) != "" {
		return summary.CallEffects{}
	}
	symbol := s.Callees.FindCallee(common)
	if symbol == nil {
		return s.computeDynamicEffects(call)
	}
	s.noteComposition(call)
	switch {
	case common.IsInvoke() && IsUserInterfaceMethod(symbol):
		return s.computeInterfaceEffects(call, symbol)
	case common.IsInvoke() && symbol.Operation.Is(term.RPCOperation) && s.isInProcess(common.Value):
		return summary.CallEffects{EffectSet: catalog.Unknown}
	case symbol.Body == nil && !mayHaveEffects(symbol, common):
		return summary.CallEffects{EffectSet: symbol.Effects}
	case symbol.Body != nil && symbol.DeclaredPolicies == 0 && len(s.Summarize(symbol.Body).Effects) == 0:
		// The arguments need not be evaluated.
		return summary.CallEffects{EffectSet: symbol.Effects | symbol.Body.Summary.EffectSet, BlockingCalls: symbol.Body.Summary.BlockingCalls}
	}
	return s.computeSymbolEffects(symbol, s.Values.EvaluateArguments(call), s.Source.GetSite(call))
}

// isInProcess reports whether every value of the RPC client calls a server in this process.
func (s *Summarizer) isInProcess(client ssa.Value) bool {
	return !slices.ContainsFunc(s.listReceivers(s.Values.Evaluate(client)), func(value *term.Term) bool { return !value.Is(term.InProcess) })
}

// IsUserInterfaceMethod reports whether only its implementations can say what the interface method does.
func IsUserInterfaceMethod(method *callee.Symbol) bool {
	isDescribed := method.Spec != nil || method.Operation != nil || method.DeclaredPolicies != 0
	isLibrary := catalog.LookupPackageEffects(typesutil.GetPackagePath(method.Func)) != 0
	return !isDescribed && !isLibrary && method.Effects.Has(catalog.Unknown|catalog.DatabaseAccess)
}

// mayHaveEffects reports whether call, of a function with no body, can send or run a callback.
func mayHaveEffects(symbol *callee.Symbol, call *ssa.CallCommon) bool {
	spec := symbol.Spec
	if symbol.IsOutbound() || spec.Is(catalog.RateLimitCheck) || spec.Is(catalog.SchedulesJob) || spec.Is(catalog.Executor) {
		return true
	}
	return slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return typesutil.IsFunc(ssautil.StripConversions(arg).Type()) })
}

func (s *Summarizer) computeDynamicEffects(call ssa.CallInstruction) summary.CallEffects {
	function := call.Common().Value
	if typesutil.IsNamed(function.Type(), "context", "CancelFunc") {
		return summary.CallEffects{EffectSet: catalog.Pure}
	}
	site := s.Source.GetSite(call)
	if spec, key := typesutil.LookupTypeSpec(function.Type()); spec.Is(catalog.OutboundCall) {
		return summary.NewOutboundEffects(term.NewUninterpretedCall(key, s.Values.EvaluateArguments(call), site), site)
	}
	s.noteComposition(call)
	if body := ssautil.FindRangeBody(call.Common()); body != nil {
		return s.Invoker.Invoke(s.Values.Evaluate(body), nil, site)
	}
	return s.Invoker.Invoke(s.Values.Evaluate(function), s.Values.EvaluateArguments(call), site)
}

// noteComposition invokes the function that a middleware returns, so that its policy is judged where it is
// applied, even if this package never calls the result.
func (s *Summarizer) noteComposition(call ssa.CallInstruction) {
	result := call.Value()
	if result == nil || !typesutil.IsFunc(result.Type()) || len(call.Common().Args) == 0 {
		return
	}
	site := s.Source.GetSite(call)
	for _, function := range s.Values.Evaluate(result).Alternatives() {
		if function.Site == site && !s.isComposedByCallee(function, call) && !s.Callees.IsHandlerValue(function) {
			effects := s.Invoker.Invoke(function, nil, site)
			s.current.compositions = append(s.current.compositions, &callee.CallSite{Instr: call, CallEffects: effects})
		}
	}
}

// isComposedByCallee reports whether a library built function inside the local callee of call, which receives no
// operation here. That composition is already judged in the callee.
func (s *Summarizer) isComposedByCallee(function *term.Term, call ssa.CallInstruction) bool {
	if symbol := s.Callees.FindCallee(call.Common()); function.Op == term.OpFunc || symbol == nil || !symbol.Body.IsLocal() {
		return false
	}
	return !slices.ContainsFunc(call.Common().Args, func(arg ssa.Value) bool {
		return typesutil.IsFunc(typesutil.StripSlice(arg.Type())) && s.Values.Evaluate(arg).Op != term.OpParam
	})
}

// computeInterfaceEffects dispatches a call of method to the dynamic types that the package stores in the interface.
func (s *Summarizer) computeInterfaceEffects(call ssa.CallInstruction, method *callee.Symbol) summary.CallEffects {
	var all summary.CallEffects
	args, site := s.Values.EvaluateArguments(call), s.Source.GetSite(call)
	for _, receiver := range s.listReceivers(args[0]) {
		if receiver.IsTruncated() && s.hasLocalEffects(method) {
			program{s}.NoteLimit(site, "the receiver of an interface call has too many possible values")
		}
		if concrete := s.Callees.FindImplementation(receiver.Type, method); concrete != nil {
			all.Add(s.computeSymbolEffects(concrete, slices.Concat([]*term.Term{receiver}, args[1:]), site))
		} else if receiver.Op != term.OpZero {
			all.Add(s.computeSymbolEffects(method, args, site))
			if method.Effects.Has(catalog.DatabaseAccess) && s.isImplementedRemotely(method) {
				all.EffectSet |= catalog.Unknown
			}
		}
	}
	if all.EffectSet == 0 && len(all.Effects) == 0 {
		all.EffectSet = method.Effects
	}
	return all
}

// listReceivers lists the values of an interface. A variable that holds a table of them stands for its elements.
func (s *Summarizer) listReceivers(receiver *term.Term) []*term.Term {
	return s.Values.Resolve(receiver).MapAlternatives(func(value *term.Term) *term.Term {
		if isTable := value.Op == term.OpList && value.Type == nil; isTable {
			return s.Values.Terms.ResolveElements(value)
		}
		return value
	}).Alternatives()
}

// hasLocalEffects reports whether an implementation of method in this package sends or runs a callback.
func (s *Summarizer) hasLocalEffects(method *callee.Symbol) bool {
	return slices.ContainsFunc(s.Callees.ListImplementations(method), func(body *source.FuncInfo) bool {
		return body.IsLocal() && len(s.Summarize(body).Effects) > 0
	})
}

// isImplementedRemotely reports whether a visible implementation of a repository's method may leave the process other than for a database.
func (s *Summarizer) isImplementedRemotely(method *callee.Symbol) bool {
	if isRemote, ok := s.hasRemoteImplementation[method]; ok {
		return isRemote
	}
	s.hasRemoteImplementation[method] = false
	isRemote := slices.ContainsFunc(s.Callees.ListImplementations(method), func(body *source.FuncInfo) bool {
		effects := s.Summarize(body).EffectSet
		return effects.Has(catalog.Outbound) || effects.Has(catalog.Unknown) && !effects.Has(catalog.DatabaseAccess)
	})
	s.hasRemoteImplementation[method] = isRemote
	return isRemote
}

// computeSymbolEffects returns the effects of calling a named function at site.
func (s *Summarizer) computeSymbolEffects(symbol *callee.Symbol, args []*term.Term, site *ref.Site) summary.CallEffects {
	spec, result := symbol.Spec, summary.CallEffects{EffectSet: symbol.Effects}
	switch {
	case symbol.DeclaredPolicies != 0:
		return s.computeDeclaredEffects(symbol, args, site)
	case symbol.IsOutbound():
		result = summary.NewOutboundEffects(s.Values.NewOutboundCall(symbol, args, site), site)
		if symbol.Operation != nil && symbol.Operation.StatusIsError {
			result.EffectSet |= catalog.ReadsStatusCode
		}
	case symbol.Body != nil:
		result.Add(s.instantiate(symbol.Body, args, nil, site, site))
	case spec == nil:
		result.Add(s.invokeCallbacks(symbol, args, site))
	case spec.Has(catalog.ReturnsFunc), spec.Is(catalog.Middleware):
		// The effects happen when the result is called.
	case spec.Is(catalog.RateLimitCheck):
		result.Effects = []*summary.Effect{{Kind: summary.RateLimitCheck, Call: term.FindArgument(spec, args, catalog.NestedOptions), Site: site}}
	case spec.Index(catalog.Callback) >= 0:
		result = s.Invoker.RunCallback(s.Values.NewLibraryCall(symbol, args, site), term.FindArgument(spec, args, catalog.Callback), nil, site)
		result.Add(s.Invoker.Invoke(term.FindArgument(spec, args, catalog.FallbackFunc), nil, site))
	}
	return result
}

// invokeCallbacks returns the effects of the function values that an unanalyzed function receives.
func (s *Summarizer) invokeCallbacks(symbol *callee.Symbol, args []*term.Term, site *ref.Site) summary.CallEffects {
	var all summary.CallEffects
	if symbol.ResultFlags&term.GeneratedClient != 0 {
		// A generated constructor only stores its options.
		return all
	}
	for i, param := range symbol.ListParamTypes() {
		if i < len(args) && (typesutil.IsFunc(typesutil.StripSlice(param)) || args[i].Op == term.OpFunc) {
			all.Add(s.Invoker.InvokeCallback(args[i], symbol.Effects.Has(catalog.Unknown), site))
		}
	}
	return all
}

// computeDeclaredEffects runs the callbacks of a function that the settings declare as a policy.
func (s *Summarizer) computeDeclaredEffects(symbol *callee.Symbol, args []*term.Term, site *ref.Site) summary.CallEffects {
	var all summary.CallEffects
	for _, scope := range ListDeclaredScopes(symbol, args, site) {
		all.Add(s.Invoker.RunInScope(scope, site))
	}
	return all
}

// ListDeclaredScopes returns a scope for each callback among the args of a function that the settings declare as a policy.
func ListDeclaredScopes(symbol *callee.Symbol, args []*term.Term, site *ref.Site) []invoke.Scope {
	var scopes []invoke.Scope
	policy := term.NewUninterpretedCall("", nil, site)
	for i, param := range symbol.ListParamTypes() {
		signature, ok := param.Underlying().(*types.Signature)
		if !ok || i >= len(args) {
			continue
		}
		scope := invoke.Scope{Frames: summary.NewFrames(symbol.DeclaredPolicies, policy), Callback: args[i], IsDirect: true}
		takesContext := signature.Params().Len() > 0 && typesutil.IsContext(signature.Params().At(0).Type())
		if takesContext && symbol.DeclaredPolicies.Has(catalog.Timeout) {
			scope.Args = []*term.Term{term.NewUninterpretedCall(term.PolicyContextKey, []*term.Term{term.Unknown, policy}, site)}
		}
		scopes = append(scopes, scope)
	}
	return scopes
}

// instantiate restates the effects of fn for a call at site, which is nil for a hypothetical call.
// Creation is where the function value was created.
func (s *Summarizer) instantiate(fn *source.FuncInfo, args []*term.Term, captured []term.Binding, site, creation *ref.Site) summary.CallEffects {
	body := s.Summarize(fn)
	if fn.IsLocal() && site != nil {
		s.getState(fn).isReached = true
	}
	all := summary.CallEffects{EffectSet: body.EffectSet, BlockingCalls: body.BlockingCalls}
	substitution := s.Values.Terms.NewSubstitution(body.Owner, args, captured)
	for _, original := range s.listFeasibleEffects(fn, args, maxGuardDepth) {
		effect := *original
		effect.Call, effect.Args = substitution.Apply(original.Call), substitution.ApplyAll(original.Args)
		effect.Frames, effect.InCallee = substitution.ApplyToFrames(original.Frames, site), original
		switch {
		case effect.Kind != summary.IndirectCall:
			s.attributeEffect(&effect, fn, site)
		case effect.Call != original.Call || !s.IsSupplied(effect.Call, site):
			scope := invoke.Scope{Site: site, Frames: effect.Frames, Callback: effect.Call, Args: effect.Args, SurroundingEffects: body.EffectSet}
			if isCaptured := original.Call.Root().Name != body.Owner; isCaptured {
				scope.Site = creation
			}
			inner := s.Invoker.RunInScope(scope, site)
			for _, innerEffect := range inner.Effects {
				innerEffect.Flags |= effect.Flags & summary.HandlesIdempotency
			}
			all.Add(inner)
			continue
		}
		all.Effects = append(all.Effects, &effect)
	}
	return all
}

// attributeEffect decides whether the call of fn at site is responsible for one of the effects of fn.
func (s *Summarizer) attributeEffect(effect *summary.Effect, fn *source.FuncInfo, site *ref.Site) {
	if effect.Site == nil {
		effect.Site = site
		effect.Flags |= summary.InOtherPackage
	}
	if site == nil {
		return
	}
	entersLowLevelClient := fn.Summary.IsLowLevelClient && !site.Func.IsLowLevelClient
	callsTransport := fn.IsImported() && effect.Kind == summary.OutboundCall &&
		s.Requests.ForwardsRequest(effect.InCallee.Call) && !s.Requests.ForwardsRequest(effect.Call)
	if entersLowLevelClient || callsTransport {
		effect.Site = site
		effect.Flags &^= summary.InOtherPackage
	}
}
