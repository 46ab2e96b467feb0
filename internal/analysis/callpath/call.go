package callpath

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/reslint/reslint/internal/analysis/invoke"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// Call is an outbound call that its package is responsible for.
type Call struct {
	ref.Range
	Callee string
	// System must start as the declared system or that of the package. AddPath names it after what is called,
	// and keeps the initial name in PackageSystemName.
	System            ref.System
	PackageSystemName string
	// IsHandBuilt says that the request is not that of a generated client, an SDK or a low-level client.
	IsRPC, IsHandBuilt bool
	Paths              []*Path
	// Operations keeps the entry points that AddPath merges. Linking does not change them.
	Operations []Operation
}

// Path is one call path from an entry point to an outbound call.
type Path struct {
	OutboundCall
	Entry *ref.Func
	// SystemName is the gRPC service, SDK, generated client or constant host that the call goes to, or "".
	SystemName string
	// Kinds includes what the client adds.
	Kinds summary.FrameKinds
	// HasTimeout says whether the timeout of a policy, the client or the context bounds the call.
	HasTimeout summary.Tristate
	// Timeout is the tightest of those.
	Timeout policy.Quantity
	// TimeoutSpansRetries says that Timeout is a deadline over all attempts.
	TimeoutSpansRetries bool
	// IsCancelable says that a caller's context can end the call.
	IsCancelable bool
	// IsExempt marks a call that requires no protection: one to this host, or from a one-shot command.
	IsExempt bool
	// IgnoresContext says that its only timeout is that of a policy whose context the call does not use.
	IgnoresContext bool
	// HasNoDeadline says that the client and the context provably have no deadline.
	HasNoDeadline bool
	// MayRetry says that unanalyzed code built the client, which may repeat the call.
	MayRetry bool
	// HasOwnPool says whether the client has a transport of its own. Client is where it is created, if that is known.
	HasOwnPool summary.Tristate
	Client     ref.Range
	Linkage
}

// AddPath adds path to the call, unless an equivalent one is there.
func (c *Call) AddPath(path *Path) {
	c.updateSystemName(path)
	isEquivalent := func(other *Path) bool {
		return other.Kinds == path.Kinds && other.HasTimeout == path.HasTimeout && other.Timeout == path.Timeout &&
			other.HasNoDeadline == path.HasNoDeadline && other.Method == path.Method && other.IsProbe == path.IsProbe &&
			other.IsExempt == path.IsExempt && other.HasOwnPool == path.HasOwnPool && other.Client == path.Client &&
			c.compareWeakness(other, path) == 0
	}
	switch index := slices.IndexFunc(c.Paths, isEquivalent); {
	case index < 0:
		c.Paths = append(c.Paths, path)
	case path.Entry.FindOutermost() == c.In.FindOutermost():
		// Of equivalent paths, the one with no caller is the simplest to report.
		c.Paths[index] = path
	}
}

// DescribePath describes the path from entry to the outbound call effect.
func (d *Describer) DescribePath(entry *ref.Func, effect *summary.Effect) *Path {
	chain, ctx := d.policies.GetEffectChain(effect), d.requests.ComputeCallContext(effect.Call)
	path := &Path{
		OutboundCall: d.DescribeOutboundCall(effect), Entry: entry, Kinds: d.listAllFrames(effect).Kinds(),
		HasTimeout: chain.HasTimeout, IsCancelable: !ctx.IsRootedAtBackground,
		MayRetry: chain.IsOpaque, HasOwnPool: chain.HasOwnPool, Client: d.program.FindTermRange(chain.Constructor),
	}
	path.SystemName, path.IsExempt = d.requests.FindSystemName(effect.Call), path.IsLoopback
	if !entry.IsHandler && effect.Frames.IsInWorker() {
		// The number of workers bounds the concurrent calls.
		path.Kinds.Policy |= catalog.Bulkhead
	}
	path.IgnoresContext = d.program.IgnoresContext(effect.Site) && chain.HasTimeout != summary.Yes && len(ctx.Deadlines) == 0
	if len(ctx.Deadlines) > 0 || path.Kinds.Policy.Has(catalog.Timeout) {
		path.HasTimeout = summary.Yes
	}
	path.HasNoDeadline = path.HasTimeout == summary.No && ctx.IsRootedAtBackground && !path.Kinds.Context.Has(summary.DeclaredProtected)
	if path.HasTimeout != summary.Yes {
		return path
	}
	path.Kinds.Policy |= catalog.Timeout
	if deadline := d.findOverallDeadline(effect, chain, ctx.Deadlines); deadline.IsConstant() {
		path.Timeout, path.TimeoutSpansRetries = deadline, true
		return path
	}
	path.Timeout = d.findTightestDeadline(ctx.Deadlines, chain.TotalTimeout, chain.CallTimeout)
	for _, p := range path.Policies {
		if p.Kind == catalog.Timeout && p.Limit.IsTighterThan(path.Timeout) {
			path.Timeout = p.Limit
		}
	}
	return path
}

// findOverallDeadline returns the tightest of deadlines that spans all attempts of the outermost retry, if there is a retry.
func (d *Describer) findOverallDeadline(effect *summary.Effect, chain policy.TransportChain, deadlines []*term.Term) policy.Quantity {
	if index := effect.Frames.IndexPolicy(catalog.Retry); index >= 0 {
		return d.findTightestDeadline(listDeadlinesBefore(&invoke.Scope{Site: effect.Frames[index].Site}, deadlines))
	}
	if chain.Frames.HasPolicy(catalog.Retry) {
		return d.findTightestDeadline(deadlines, chain.CallTimeout)
	}
	return policy.Quantity{}
}

func listDeadlinesBefore(scope *invoke.Scope, deadlines []*term.Term) []*term.Term {
	return slices.DeleteFunc(slices.Clone(deadlines), func(deadline *term.Term) bool { return !scope.StartsAfter(deadline) })
}

// requiredKinds are the policies that some call requires. A retry never is.
var requiredKinds = []catalog.PolicyKind{catalog.Timeout, catalog.Breaker, catalog.Bulkhead}

// getRequired returns the policies that a call to system requires on this path.
func (p *Path) getRequired(system ref.System) catalog.PolicyKind {
	switch {
	case p.IsProbe:
		return catalog.Timeout
	case system.IsInternal:
		return catalog.Timeout | catalog.Breaker
	}
	return catalog.Timeout | catalog.Breaker | catalog.Bulkhead
}

// Has says whether a policy of kind covers the call on this path.
func (p *Path) Has(kind catalog.PolicyKind) summary.Tristate {
	// A retry frame with a single attempt is in Kinds and not in Policies.
	hasFrame := kind != catalog.Retry && p.Kinds.Policy.Has(kind)
	switch {
	case hasFrame, policy.Find(p.Policies, kind) != nil:
		return summary.Yes
	case p.Kinds.Context.Has(summary.UnknownExecutor | summary.DeclaredProtected),
		kind == catalog.Timeout && p.HasTimeout == summary.Unknown,
		kind == catalog.Retry && p.MayRetry:
		return summary.Unknown
	}
	return summary.No
}

// findMissing returns the policies that the call requires and provably lacks.
func (p *Path) findMissing(system ref.System) catalog.PolicyKind {
	var missing catalog.PolicyKind
	for _, kind := range requiredKinds {
		if !p.IsExempt && p.getRequired(system).Has(kind) && p.Has(kind) == summary.No {
			missing |= kind
		}
	}
	return missing
}

// IsProtected says whether the call has every policy that it requires. For an exempt call that lacks one, that is unknown.
func (p *Path) IsProtected(system ref.System) summary.Tristate {
	required := p.getRequired(system)
	if p.findMissing(system) != 0 || p.IgnoresContext || p.findIneffective().Has(required) {
		return summary.No
	}
	for _, kind := range requiredKinds {
		if required.Has(kind) && p.Has(kind) != summary.Yes {
			return summary.Unknown
		}
	}
	return summary.Yes
}

// FindLeastProtectedPath returns the least protected path to the call, and the policies that it lacks.
func (c *Call) FindLeastProtectedPath() (*Path, catalog.PolicyKind) {
	weakest := slices.MaxFunc(c.Paths, c.compareWeakness)
	return weakest, weakest.findMissing(c.System)
}

// compareWeakness orders paths from the best to the worst case, so that the result does not depend on their order.
func (c *Call) compareWeakness(a, b *Path) int {
	countMissing := func(path *Path) int { return bits.OnesCount8(uint8(path.findMissing(c.System))) }
	return cmp.Or(
		countMissing(a)-countMissing(b),
		weaknessRanks[a.IsProtected(c.System)]-weaknessRanks[b.IsProtected(c.System)],
		bits.OnesCount8(uint8(a.findIneffective()))-bits.OnesCount8(uint8(b.findIneffective())),
		compareBounds(policy.CountAttempts(a.Policies), policy.CountAttempts(b.Policies)),
		compareBounds(a.ComputeMaxWait(), b.ComputeMaxWait()),
	)
}

var (
	weaknessRanks = [...]int{summary.Yes: 0, summary.Unknown: 1, summary.No: 2}
	// A bound that is not known may exceed any constant.
	boundRanks = [...]int{policy.Constant: 0, policy.Configured: 1, policy.UnknownQuantity: 1, policy.Unlimited: 2}
)

func compareBounds(a, b policy.Quantity) int {
	return cmp.Or(boundRanks[a.State]-boundRanks[b.State], cmp.Compare(a.Value, b.Value))
}

// findIneffective returns the kinds of stateful policy on the path that are created per call.
func (p *Path) findIneffective() catalog.PolicyKind {
	var kinds catalog.PolicyKind
	for _, candidate := range p.Policies {
		if candidate.IsCreatedPerCall {
			kinds |= candidate.Kind & (catalog.Breaker | catalog.Bulkhead)
		}
	}
	return kinds
}

// ComputeMaxWait returns how long the call can block its caller, over all attempts.
func (p *Path) ComputeMaxWait() policy.Quantity {
	unlimited := policy.Quantity{State: policy.Unlimited}
	switch {
	case p.HasNoDeadline:
		return unlimited
	case p.IgnoresContext:
		return policy.Quantity{}
	case p.TimeoutSpansRetries:
		return p.Timeout
	}
	wait := p.Timeout
	for _, retry := range slices.Backward(p.Policies) {
		hasTimeLimit := retry.MaxElapsed.IsConstant() || retry.MaxElapsed.IsConfigured()
		switch {
		case retry.Kind != catalog.Retry:
		case retry.CallTimeout.IsConstant():
			wait = retry.CallTimeout
		case wait.IsConstant() && retry.Attempts.IsConstant() && retry.TotalDelay.IsConstant():
			wait.Value = wait.Value*retry.Attempts.Value + retry.TotalDelay.Value
		case wait.IsConstant() && retry.Attempts.IsUnlimited() && retry.MaxElapsed.IsConstant():
			wait.Value += retry.MaxElapsed.Value
		case retry.Attempts.IsUnlimited() && !hasTimeLimit && !p.IsCancelable:
			wait = unlimited
		case !wait.IsUnlimited():
			wait = policy.Quantity{}
		}
	}
	return wait
}
