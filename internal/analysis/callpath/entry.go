package callpath

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// EntryKind is the kind of an entry point.
type EntryKind uint8

// The kinds of entry point.
const (
	// RouteEntry is an HTTP handler.
	RouteEntry EntryKind = iota
	// RPCEntry is a method of a generated server.
	RPCEntry
	// JobEntry is a scheduled job, a task, an event loop or a consumer. Only the linker finds these.
	JobEntry
)

// EntryPoint is a request handler or a job, with the outbound calls that it leads to.
type EntryPoint struct {
	Kind EntryKind
	// Binary is the import path of the main package that runs it, if it is linked.
	Binary string
	// Handler is nil for the handler of another package.
	Handler *ref.Func
	// Name is the handler's name, or its path. Path is the constant path of its route, if that is known.
	Name, Path string
	IsHealth   bool
	// IsBranch marks the part of Handler that serves Path. The whole handler is an entry point too.
	IsBranch bool
	// IsHelper marks a function that only other handlers call. Their entry points include its effects.
	IsHelper bool
	// EffectSet is everything that the handler does.
	EffectSet catalog.EffectSet
	Calls     []*EntryCall
	// BlockingCalls lists the constant sleeps of a request, and the calls whose failure fails it.
	BlockingCalls []BlockingCall
}

// BlockingCall is a summary.BlockingCall of an entry point. Its range is the call, or the call into the package that makes it.
type BlockingCall struct {
	ref.Range
	Kind summary.BlockingKind
	// Duration is that of a sleep, in nanoseconds.
	Duration float64
}

// DescribeBlockingCalls describes those of calls that a handler leads to.
func (d *Describer) DescribeBlockingCalls(calls []summary.BlockingCall) (described []BlockingCall) {
	for _, call := range calls {
		if call.IsInHandler {
			described = append(described, BlockingCall{d.program.FindSiteRange(call.Site), call.Kind, call.Duration})
		}
	}
	return described
}

// EntryCall is an outbound call of an entry point. Its range is the call, or the call into the package that makes it.
type EntryCall struct {
	ref.Range
	Path *Path
	// Call is the outbound call itself, which may be in another package. It is nil if only the call into that package is known.
	Call *Call
	// Poll is the loop that repeats the call while the request waits, or nil.
	Poll *Poll
	// ShortestTimeout is the shortest of the timeouts of its client, context and policies. It is constant only if all of them are.
	ShortestTimeout policy.Quantity
	// IsSafeToRepeat says that the request changes nothing, or is declared or keyed to be idempotent.
	IsSafeToRepeat bool
}

// Poll is a loop that sleeps and repeats a call until its result changes.
type Poll struct {
	ref.Range
	MaxWait policy.Quantity
}

// DescribeEntryCall describes the outbound call effect at the end of path, positioned at site.
func (d *Describer) DescribeEntryCall(path *Path, effect *summary.Effect, site *ref.Site) *EntryCall {
	call := &EntryCall{Range: d.program.FindSiteRange(site), Path: path}
	call.ShortestTimeout, call.IsSafeToRepeat = d.findShortestTimeout(effect, call.Path), d.isSafeToRepeat(effect)
	index := effect.Frames.IndexContext(summary.Poll)
	if index < 0 || effect.Frames[:index].HasContext(summary.Detached) {
		return call
	}
	loop := effect.Frames[index]
	options := d.requests.ReadOptions(loop.Value)
	call.Poll = &Poll{Range: d.program.FindSiteRange(loop.Site), MaxWait: d.policies.ComputeRetryConfig(options).TotalDelay}
	// A deadline that is set in each iteration does not bound the loop.
	deadlines := slices.DeleteFunc(d.requests.ComputeCallContext(effect.Call).Deadlines, func(deadline *term.Term) bool {
		return loop.Site.Contains(deadline.Site)
	})
	if deadline := d.findTightestDeadline(deadlines, options.Values[catalog.MaxElapsed]); deadline.IsTighterThan(call.Poll.MaxWait) {
		call.Poll.MaxWait = deadline
	}
	return call
}

func (d *Describer) isSafeToRepeat(effect *summary.Effect) bool {
	if effect.Is(summary.HandlesIdempotency) {
		return true
	}
	sent := d.requests.GetRequest(effect.Call)
	hasReadOnlyPath := sent.URL != nil && catalog.ReadOnlyPath.MatchString(d.requests.FindTextSuffix(sent.URL))
	return sent.Method == catalog.QueryHTTPMethod && (effect.Is(summary.ReadOnly) || hasReadOnlyPath)
}

func (d *Describer) findShortestTimeout(effect *summary.Effect, path *Path) policy.Quantity {
	chain, ctx := d.policies.GetTransportChain(effect.Call), d.requests.ComputeCallContext(effect.Call)
	hasUnknownTimeout := chain.HasTimeout == summary.Unknown || chain.HasTimeout == summary.Yes && chain.TotalTimeout == nil
	if path.HasTimeout != summary.Yes || hasUnknownTimeout || chain.IsOpaque || ctx.IsTruncated {
		return policy.Quantity{}
	}
	var limits []policy.Quantity
	for _, duration := range append(term.Map(ctx.Deadlines, request.GetDeadlineDuration), chain.TotalTimeout, chain.ReadTimeout) {
		if duration != nil && !duration.IsZero() {
			limits = append(limits, d.policies.EvaluateQuantity(duration))
		}
	}
	for _, p := range path.Policies {
		if p.Kind == catalog.Timeout {
			limits = append(limits, p.Limit)
		}
	}
	if len(limits) == 0 || slices.ContainsFunc(limits, func(limit policy.Quantity) bool { return !limit.IsConstant() }) {
		return policy.Quantity{}
	}
	return slices.MinFunc(limits, compareBounds)
}
