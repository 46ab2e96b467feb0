package callpath

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// Region is code that runs under policies: a call that runs them, a call that passes the operation to a
// wrapper, a loop, or a call through a library's client that has them.
type Region struct {
	ref.Range
	// Name is what is called there, or "loop".
	Name     string
	Policies []*policy.Policy
	// IsDirect says that the policies run here, and not in a wrapper. IsInClient says that a client runs them.
	IsDirect, IsLoop, IsInClient bool
	// AcquiresPermit says that the policy is asked for a permit, and receives no callback.
	AcquiresPermit bool
	// EffectSet is what the operation does, and SurroundingEffects what the wrapper or the function here does.
	EffectSet, SurroundingEffects catalog.EffectSet
	Calls                         []OutboundCall
	// CallbackPolicies lists the inner policies around each callback that a caller supplies to the operation.
	CallbackPolicies [][]*policy.Policy
	// UnknownCallPolicies lists the same for each call of unanalyzed code.
	UnknownCallPolicies [][]*policy.Policy
	// ClientErrorResult is the kind of error that the operation returns for a 4xx response.
	ClientErrorResult summary.ValueKind
	// AcceptsNotFound says that a 404 is no error all the same.
	AcceptsNotFound bool
	// PredicateAcceptsClientErrors says that its retry has a predicate, which provably accepts that error.
	PredicateAcceptsClientErrors bool
	// RepeatsOnlyRejections says that its retry repeats only status 429 or 401, and Reauthenticates that it is 401.
	RepeatsOnlyRejections, Reauthenticates bool
	// IsComposed says that the call only builds a function, which runs the policies whenever it is called.
	IsComposed bool
	// IsPolling says that its retry waits for a pending job.
	IsPolling bool
	// WaitsForMemory says that its retry waits for another goroutine to change a variable.
	WaitsForMemory bool
	// IgnoresStatus says that the operation makes an HTTP call whose status nothing turns into an error.
	IgnoresStatus bool
	// IsCancelable says that a caller's context can end the outbound call.
	IsCancelable bool
	// HasUntracedContext says that the context of a call could not be followed to its root, so it may have any deadline.
	HasUntracedContext bool
	// Deadline is the timeout of a context that spans the whole operation.
	Deadline policy.Quantity
	// IsInJob says that a scheduled job sets it up itself, and IsOnRequestPath that a handler reaches it.
	IsInJob, IsOnRequestPath bool
	Linkage
}

// FindPolicy returns the outermost policy of any of kinds, or nil.
func (r *Region) FindPolicy(kinds catalog.PolicyKind) *policy.Policy {
	return policy.Find(r.Policies, kinds)
}

// ListInnerPolicies lists the inner policies around each outbound call, callback and unknown call in the operation.
func (r *Region) ListInnerPolicies() [][]*policy.Policy {
	aroundCalls := term.Map(r.Calls, func(call OutboundCall) []*policy.Policy { return call.Policies })
	return slices.Concat(aroundCalls, r.CallbackPolicies, r.UnknownCallPolicies)
}

// DescribeRegion describes scope, or returns nil if it has no policy. The caller fills in what needs the
// code of the operation: ClientErrorResult, AcceptsNotFound, IsInJob, IsOnRequestPath, and whether the status is read.
func (d *Describer) DescribeRegion(scope *invoke.Scope) *Region {
	region := &Region{
		Range: d.program.FindSiteRange(scope.Site), Name: "loop", Policies: d.policies.ListPolicies(scope.Frames),
		IsDirect: scope.IsDirect, IsLoop: scope.Site.IsLoop(), IsInClient: scope.IsInClient,
		EffectSet: scope.Inner.EffectSet, SurroundingEffects: scope.SurroundingEffects,
	}
	if len(region.Policies) == 0 {
		return nil
	}
	if !scope.IsDirect {
		// The callback may be only one step of each attempt.
		for _, frame := range scope.Frames {
			region.EffectSet |= frame.Operation
		}
	}
	region.AcquiresPermit = scope.Callback == nil && !region.IsLoop && !region.IsInClient
	if index := scope.Frames.IndexPolicy(catalog.Retry); index >= 0 {
		retry := scope.Frames[index].Value
		region.RepeatsOnlyRejections, region.Reauthenticates = retry.IsLoop(term.RepeatsOnlyRejections), retry.IsLoop(term.Reauthenticates)
	}
	if !region.IsLoop {
		region.Name = d.program.FormatCallee(scope.Site)
	}
	if region.In != nil && catalog.IsDatabaseSetupName(region.In.Name) {
		region.EffectSet |= catalog.DatabaseSetup
	}
	deadlines := d.listRetryDeadlines(scope)
	for _, effect := range scope.Inner.Effects {
		switch {
		case effect.Frames.HasContext(summary.Detached):
		case effect.Kind == summary.IndirectCall:
			region.CallbackPolicies = append(region.CallbackPolicies, d.policies.ListPolicies(effect.Frames))
		case effect.Kind == summary.UnknownCall && !region.Policies[0].IsGenericSemaphore:
			region.UnknownCallPolicies = append(region.UnknownCallPolicies, d.policies.ListPolicies(effect.Frames))
		case effect.Kind == summary.OutboundCall:
			call, ctx := d.DescribeOutboundCall(effect), d.requests.ComputeCallContext(effect.Call)
			call.Policies = d.listPoliciesInScope(scope, effect)
			region.Calls = append(region.Calls, call)
			region.HasUntracedContext = region.HasUntracedContext || ctx.IsIncomplete
			region.IsCancelable = region.IsCancelable || !ctx.IsRootedAtBackground
			region.IgnoresStatus = region.IgnoresStatus || d.returnsServerErrors(effect.Call, scope.IsInClient)
			deadlines = append(deadlines, listDeadlinesBefore(scope, ctx.Deadlines)...)
		}
	}
	if breaker := region.FindPolicy(catalog.Breaker); breaker != nil && breaker.CountsServerErrors {
		region.IgnoresStatus = false
	}
	region.Deadline = d.findTightestDeadline(deadlines)
	return region
}

// listPoliciesInScope lists the policies between scope and its outbound call effect.
func (d *Describer) listPoliciesInScope(scope *invoke.Scope, effect *summary.Effect) []*policy.Policy {
	frames := slices.Concat(effect.Frames.ListActive(), d.policies.GetEffectChain(effect.Wrap(scope.Frames...)).Frames)
	return slices.DeleteFunc(d.policies.ListPolicies(frames), func(inner *policy.Policy) bool {
		belongsToScope := scope.IsInClient && !inner.IsBuiltIn
		// A retry that only the server can ask for makes no other one redundant.
		return belongsToScope || inner.RetriesOnRetryAfter
	})
}

// listRetryDeadlines lists the deadlines of the contexts that the retries of scope receive as an option, or that end their loops.
func (d *Describer) listRetryDeadlines(scope *invoke.Scope) []*term.Term {
	var deadlines []*term.Term
	for _, frame := range scope.Frames {
		if frame.Policy != catalog.Retry {
			continue
		}
		if ctx := d.requests.ReadOptions(frame.Value).Values[catalog.Context]; ctx != nil {
			deadlines = append(deadlines, d.ListSignalDeadlines(ctx)...)
		}
	}
	return deadlines
}

// ListSignalDeadlines lists the deadlines of the context that signal is, or whose Done channel it is.
func (d *Describer) ListSignalDeadlines(signal *term.Term) []*term.Term {
	ctx := d.terms.Resolve(signal).MapAlternatives(func(t *term.Term) *term.Term {
		if spec := t.Spec(); t.Op == term.OpCall && spec.Is(catalog.Option) && spec.Role(0) == catalog.Context {
			return d.terms.Resolve(t.Arg(0))
		}
		return t
	})
	return d.requests.ComputeContextChain(ctx).Deadlines
}

// returnsServerErrors reports whether call returns a 5xx response with a nil error.
func (d *Describer) returnsServerErrors(call *term.Term, isInClient bool) bool {
	checksStatus := call.Name == term.OperationKey && !call.IsOperation(term.StatusIgnoringOperation)
	if checksStatus || d.requests.GetRequest(call).Has(catalog.RPC|catalog.StatusIsError) || call.Spec().Has(catalog.ReturnsFunc) {
		return false
	}
	chain := d.policies.GetTransportChain(call)
	return isInClient || !chain.EffectSet.Has(catalog.ReadsStatusCode) && !chain.Frames.HasPolicy(catalog.Retry)
}

// NewClientScope returns the scope of the policies that the library of the outbound call effect runs by itself, or nil.
func (d *Describer) NewClientScope(effect *summary.Effect) *invoke.Scope {
	frames := d.policies.GetEffectChain(effect).ListLibraryFrames()
	if len(frames) == 0 {
		return nil
	}
	inner := *effect
	inner.Frames = nil
	return &invoke.Scope{
		Site: effect.Site, Frames: frames, Inner: summary.CallEffects{Effects: []*summary.Effect{&inner}, EffectSet: catalog.Outbound}, IsInClient: true,
	}
}
