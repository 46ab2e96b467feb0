// Package policy describes the policies around a call: their settings, and the chain of clients,
// transports and interceptors that supplies some of them.
//
// Settings are constants, configured or unknown. Where a client has alternatives, a protecting policy
// counts if any has it and a retry only if all do, since a finding needs evidence. The package uses no
// SSA, so the linker shares it.
package policy

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// Program is what a Resolver needs from the code around it.
type Program interface {
	summary.Functions
	FindSiteRange(site *ref.Site) ref.Range
	FindTermRange(t *term.Term) ref.Range
	IsLibraryCall(site *ref.Site) bool
	// IsLocalVar reports whether analyzed code declares the variable.
	IsLocalVar(variable *ref.Var) bool
	// EvaluatePredicate returns what an error predicate returns for failure, if that is known.
	EvaluatePredicate(predicate *term.Term, failure Failure) (result, ok bool)
	// IsCreatedPerCall reports whether the stateful object created at site is dropped after one call.
	IsCreatedPerCall(site *ref.Site) bool
	// LivesForOneCall reports whether holder is always a struct that its creator drops on return.
	LivesForOneCall(holder *term.Term) bool
	// ModifiesDefaultClient reports whether the code changes the default client or transport of net/http.
	ModifiesDefaultClient() bool
}

// Failure is a kind of error that a policy may or may not count.
type Failure uint8

// The failures.
const (
	// ClientError is the error for a 404 response.
	ClientError Failure = iota
	// Cancellation is the error of a canceled context.
	Cancellation
)

// Resolver describes policies and transport chains.
type Resolver struct {
	terms    *summary.Evaluator
	requests *request.Reader
	invoker  *invoke.Invoker
	program  Program
	policies map[policyKey]*Policy
	// chains is keyed by client, and callChains by outbound call.
	chains, callChains map[*term.Term]TransportChain
}

type policyKey struct {
	kind  catalog.PolicyKind
	value *term.Term
}

// NewResolver returns a Resolver for program.
func NewResolver(terms *summary.Evaluator, requests *request.Reader, invoker *invoke.Invoker, program Program) *Resolver {
	return &Resolver{terms, requests, invoker, program, map[policyKey]*Policy{}, map[*term.Term]TransportChain{}, map[*term.Term]TransportChain{}}
}

// Policy is one policy with what is known about its settings.
type Policy struct {
	Kind catalog.PolicyKind
	// Range is where it runs, and Creation where it is created, if that is known.
	Range, Creation ref.Range
	// Origin is Creation, or else the loop of a hand-written retry. All uses of one policy or retry helper share it.
	Origin ref.Range
	// IsGenericSemaphore marks a general-purpose semaphore, and IsCombined one part of a policy that has several.
	IsGenericSemaphore, IsCombined bool
	// IsSelectTimeout marks a timeout that is a wait for a goroutine, and no policy object.
	IsSelectTimeout bool
	// IsCreatedPerCall marks a stateful policy that is created for each call, and so protects nothing.
	IsCreatedPerCall bool
	// ClassifiesErrors says that the library itself tells failures from client errors and cancellations.
	ClassifiesErrors bool
	// CountsServerErrors says that a client's breaker reads the status of each response.
	CountsServerErrors bool
	// IsBuiltIn marks an SDK's or a framework's own policy, whose position and back-off its user does not choose.
	IsBuiltIn bool
	// Limit is the duration of a timeout, the size of a bulkhead or the open duration of a breaker.
	Limit Quantity
	// CountsClientErrors and CountsCancellations say whether a 4xx error, and a canceled context, count as failures.
	CountsClientErrors, CountsCancellations summary.Tristate
	// PredicateEffects is everything that its error filters do and refer to.
	PredicateEffects catalog.EffectSet
	// HasStateHook says whether a breaker has a state-change hook. It is Unknown if the library supports none.
	HasStateHook summary.Tristate
	RetryConfig
}

// Find returns the first of policies that has any of kinds, or nil.
func Find(policies []*Policy, kinds catalog.PolicyKind) *Policy {
	if index := slices.IndexFunc(policies, func(policy *Policy) bool { return policy.Kind.Has(kinds) }); index >= 0 {
		return policies[index]
	}
	return nil
}

// ListPolicies describes the frames that are policies. A retry with one attempt is none.
func (r *Resolver) ListPolicies(frames summary.Frames) []*Policy {
	var policies []*Policy
	for _, frame := range frames {
		if !frame.Policy.Has(catalog.Protections | catalog.Fallback) {
			continue
		}
		policy := *r.GetPolicy(frame.Policy, frame.Value)
		policy.Range = r.program.FindSiteRange(frame.Site)
		if isSingleAttempt := policy.Attempts.IsConstant() && policy.Attempts.Value <= 1; !isSingleAttempt {
			policies = append(policies, &policy)
		}
	}
	return policies
}

// GetPolicy describes the part of value that has the given kind.
func (r *Resolver) GetPolicy(kind catalog.PolicyKind, value *term.Term) *Policy {
	key := policyKey{kind, value}
	if known := r.policies[key]; known != nil {
		return known
	}
	options := r.requests.ReadOptions(value)
	hasOtherKinds := value.Spec() != nil && value.Spec().Policy.Has(catalog.Protections&^kind)
	isDeclared := value.Op == term.OpCall && value.Name == ""
	policy := &Policy{
		Kind:               kind,
		IsGenericSemaphore: options.Has(catalog.GenericSemaphore) || value.Name == term.PermitKey,
		IsCombined:         hasOtherKinds || isDeclared,
		IsSelectTimeout:    kind == catalog.Timeout && value.Op == term.OpUnknown && value.Policy == 0,
		ClassifiesErrors:   options.Has(catalog.ClassifiesErrors),
		CountsServerErrors: options.Has(catalog.CountsServerErrors),
		IsBuiltIn:          options.Has(catalog.BuiltIn),
	}
	r.policies[key] = policy
	if constructor := options.Constructor; constructor != nil && constructor.Name != term.LoopKey {
		policy.Creation, policy.IsCreatedPerCall = r.program.FindTermRange(constructor), r.program.IsCreatedPerCall(constructor.Site)
	}
	policy.Origin = r.program.FindTermRange(options.Constructor)
	switch kind {
	case catalog.Retry:
		policy.RetryConfig = r.ComputeRetryConfig(options)
	case catalog.Timeout:
		policy.Limit = r.evaluateOption(options, catalog.TotalTimeout)
	case catalog.Bulkhead:
		policy.Limit = r.evaluateOption(options, catalog.MaxConcurrency)
		if value.Name == term.PermitKey {
			policy.Limit = r.EvaluateQuantity(r.terms.Resolve(value.Arg(0)).Arg(0))
		}
	case catalog.Breaker:
		policy.Limit = r.evaluateOption(options, catalog.OpenDuration)
		if options.IsSet(catalog.Hook) {
			policy.HasStateHook = summary.Yes
		} else if options.Has(catalog.SupportsStateHook) && options.Unresolved == nil {
			policy.HasStateHook = summary.No
		}
	}
	if kind.Has(catalog.Retry | catalog.Breaker) {
		policy.CountsClientErrors, policy.CountsCancellations = r.countsFailure(options, ClientError), r.countsFailure(options, Cancellation)
		policy.PredicateEffects = r.computePredicateEffects(options)
	}
	return policy
}

func (r *Resolver) countsFailure(options *request.Options, failure Failure) summary.Tristate {
	if options.MayFilterErrors || len(r.requests.ListFunctions(options, catalog.ErrorFilter)) > 0 {
		return summary.Unknown
	}
	counts := summary.Yes
	for _, role := range []catalog.Role{catalog.FailurePredicate, catalog.SuccessPredicate} {
		for _, predicate := range r.requests.ListFunctions(options, role) {
			result, ok := r.program.EvaluatePredicate(predicate, failure)
			if !ok {
				return summary.Unknown
			}
			if isFailure := result == (role == catalog.FailurePredicate); !isFailure {
				counts = summary.No
			}
		}
	}
	return counts
}

func (r *Resolver) computePredicateEffects(options *request.Options) catalog.EffectSet {
	var effects catalog.EffectSet
	for _, role := range []catalog.Role{catalog.FailurePredicate, catalog.SuccessPredicate, catalog.ErrorFilter} {
		for _, predicate := range r.requests.ListFunctions(options, role) {
			if body := r.program.FindSummary(predicate); body != nil {
				effects |= body.EffectSet | catalog.Pure
			} else {
				effects |= catalog.Unknown
			}
		}
	}
	return effects
}
