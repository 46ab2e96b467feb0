package callpath

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/analysis/request"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/catalog"
)

// RetriedCall is an outbound call under a retry, at the first location that shows both the retry and the request.
type RetriedCall struct {
	ref.Range
	Method string
	// HasKey says whether it carries an idempotency key, and HasFreshKey that each attempt creates a new one.
	HasKey      summary.Tristate
	HasFreshKey bool
	// SharesBody says that the attempts read one body.
	SharesBody bool
	// RepeatsOnlyRejections says that only a request that the server refused to process is repeated.
	RepeatsOnlyRejections bool
	// IsInClient says that the client retries by itself.
	IsInClient bool
	// Origin is that of the retry policy.
	Origin ref.Range
	// Linkage is nil unless the linker found the call.
	Linkage *Linkage
}

// findRetry returns the outermost retry that repeats effect, or nil, and whether its client runs it.
// An SDK's own retry is left out: its authors have decided what is safe to repeat.
func (d *Describer) findRetry(effect *summary.Effect) (retry *summary.PolicyFrame, isInClient bool) {
	frames := d.listAllFrames(effect)
	for i, frame := range frames {
		if frame.Policy != catalog.Retry {
			continue
		}
		if retries := d.policies.ListPolicies(frames[i : i+1]); len(retries) > 0 && !retries[0].IsBuiltIn {
			return &frames[i], i >= len(effect.Frames.ListActive())
		}
	}
	return nil, false
}

// IsRetryChecked reports whether both the retry and the HTTP method of effect, which may be nil, are known.
func (d *Describer) IsRetryChecked(effect *summary.Effect) bool {
	if effect == nil || effect.Site == nil {
		return effect != nil && effect.Is(summary.CheckedUpstream)
	}
	retry, _ := d.findRetry(effect)
	return retry != nil && d.requests.GetRequest(effect.Call).Method != ""
}

// DescribeRetriedCall describes effect, one of those of the call at site, if this is the first location that shows it retried.
func (d *Describer) DescribeRetriedCall(site *ref.Site, effect *summary.Effect) (RetriedCall, bool) {
	if effect.Kind != summary.OutboundCall {
		return RetriedCall{}, false
	}
	retry, isInClient := d.findRetry(effect)
	if retry == nil || d.IsRetryChecked(effect.InCallee) {
		return RetriedCall{}, false
	}
	sent := d.requests.GetRequest(effect.Call)
	isRetryHere := effect.InCallee == nil && !isInClient
	switch {
	case isRetryHere:
		site = retry.Site
	case sent.Method == "":
		return RetriedCall{}, false
	case isInClient && !effect.Is(summary.InOtherPackage) && d.isMethodKnownAtSite(effect):
		site = effect.Site
	}
	// A request that the retry receives shares its body if the caller gives it one. A transport is taken to carry bodies.
	hasCallersBody := !isRetryHere && sent.Body != nil && !sent.Has(catalog.BuffersBody)
	isRetryingTransport := isRetryHere && d.requests.ForwardsRequest(effect.Call)
	hasCallersBody = hasCallersBody || isRetryHere && d.hasBodyOnSomePath(sent)
	retried := RetriedCall{
		Range: d.program.FindSiteRange(site), Method: sent.Method, IsInClient: isInClient,
		HasKey: d.hasIdempotencyKey(effect, retry, isInClient), HasFreshKey: effect.Is(summary.FreshKey),
		RepeatsOnlyRejections: d.repeatsOnlyRejections(effect),
		SharesBody:            effect.Is(summary.SharedBody) && isRetryHere || effect.Is(summary.SharedRequest) && (hasCallersBody || isRetryingTransport),
	}
	if hasReader := sent.Body != nil && sent.Body.Type != nil && sent.Body.Type.IsReader; hasReader && isInClient {
		retried.SharesBody = retried.SharesBody || d.policies.GetPolicy(catalog.Retry, retry.Value).DrainsReader
	}
	retried.Origin = d.policies.GetPolicy(catalog.Retry, retry.Value).Origin
	return retried, retried.Pos.IsValid()
}

// hasBodyOnSomePath reports whether the callers give sent a body, in a request that they do not show as a whole, such as
// an element of a list. Their own calls then have no record.
func (d *Describer) hasBodyOnSomePath(sent *request.Request) bool {
	if sent.Unresolved == nil || sent.Has(catalog.BuffersBody) {
		return false
	}
	options := d.requests.ReadOptions(sent.Unresolved)
	if options.Unresolved == nil || !options.IsSet(catalog.Body) || options.Has(catalog.BuffersBody) {
		return false
	}
	return sent.Unresolved.Op == term.OpField && sent.Unresolved.Root().Op == term.OpParam &&
		slices.ContainsFunc(options.Values[catalog.Body].Alternatives(), func(body *term.Term) bool { return body.Op == term.OpCall })
}

// repeatsOnlyRejections reports whether every retry around effect is a loop that repeats only status 429 or 401.
func (d *Describer) repeatsOnlyRejections(effect *summary.Effect) bool {
	return !slices.ContainsFunc(d.listAllFrames(effect), func(frame summary.PolicyFrame) bool {
		return frame.Policy == catalog.Retry && !frame.Value.IsLoop(term.RepeatsOnlyRejections)
	})
}

func (d *Describer) hasIdempotencyKey(effect *summary.Effect, retry *summary.PolicyFrame, isInClient bool) summary.Tristate {
	switch key := d.requests.FindIdempotencyKey(effect.Call); {
	case key != nil && key.Op != term.OpUnknown:
		return summary.Yes
	case key != nil, effect.Is(summary.HandlesIdempotency), d.policies.GetTransportChain(effect.Call).HandlesIdempotency:
		return summary.Unknown
	}
	// The predicate may exclude some methods. Only that of a client receives the request.
	predicate := d.policies.GetPolicy(catalog.Retry, retry.Value).PredicateEffects
	mayInspectRequest := isInClient && predicate.Has(catalog.Unknown) && retry.Value.Name != term.LoopKey
	if mayInspectRequest || predicate.Has(catalog.UsesIdempotencyKey) {
		return summary.Unknown
	}
	return summary.No
}

// isMethodKnownAtSite reports whether the function that makes the call shows its HTTP method.
func (d *Describer) isMethodKnownAtSite(effect *summary.Effect) bool {
	for effect.InCallee != nil && effect.InCallee.Site == effect.Site {
		effect = effect.InCallee
	}
	return d.requests.GetRequest(effect.Call).Method != ""
}
