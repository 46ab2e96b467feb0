package summary

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/ref"
)

// maxBlockingCalls bounds the blocking calls of each kind in one function. Those that are kept still prove a finding.
const maxBlockingCalls = 16

// BlockingKind is the kind of a blocking call.
type BlockingKind uint8

// The kinds of blocking call.
const (
	// BlockingSleep is a sleep with a constant duration.
	BlockingSleep BlockingKind = iota
	BlockingQuery
	BlockingSend
	blockingKindCount
)

// BlockingCall is a sleep that a function waits for, or a database or outbound call whose failure it passes on.
type BlockingCall struct {
	Kind BlockingKind
	// IsInHandler says that a handler leads to it. FailsResponse says that the handler then responds with an error status.
	IsInHandler, FailsResponse bool
	// Duration is that of a sleep, in nanoseconds.
	Duration float64
	// Site is the call, or the call by which control leaves the package of the function or of its handler. It is nil in a fact.
	Site *ref.Site
}

// Propagation is a set of ways in which a function depends on one of its calls.
type Propagation uint8

// The kinds of propagation.
const (
	// AwaitsCall says that the function does not return before the call does.
	AwaitsCall Propagation = 1 << iota
	// ReturnsFailure says that a result of the function shows whether the call failed.
	ReturnsFailure
	// FailsResponse says that the function responds with an error status if the call failed.
	FailsResponse
)

// PropagateBlockingCalls returns those of calls that the function with site inherits from its call at site.
func PropagateBlockingCalls(calls []BlockingCall, site *ref.Site, propagation Propagation) []BlockingCall {
	var inherited []BlockingCall
	for _, call := range calls {
		needsResult := call.Kind != BlockingSleep && !call.FailsResponse
		if propagation&AwaitsCall == 0 || needsResult && propagation&(ReturnsFailure|FailsResponse) == 0 {
			continue
		}
		if call.Site == nil || !call.IsInHandler && call.Site.Func.Package != site.Func.Package {
			call.Site = site
		}
		call.IsInHandler = call.IsInHandler || site.Func.IsHandler
		call.FailsResponse = call.FailsResponse || needsResult && propagation&FailsResponse != 0
		inherited = append(inherited, call)
	}
	return inherited
}

// MergeBlockingCalls returns the union of two lists, and modifies neither.
func MergeBlockingCalls(calls, others []BlockingCall) []BlockingCall {
	if len(others) == 0 {
		return calls
	}
	var counts [blockingKindCount]int
	for _, call := range calls {
		counts[call.Kind]++
	}
	calls = slices.Clip(calls)
	for _, call := range others {
		if counts[call.Kind] < maxBlockingCalls && !slices.Contains(calls, call) {
			counts[call.Kind]++
			calls = append(calls, call)
		}
	}
	return calls
}

// MapBlockingSites returns the distinct members of calls after transform has replaced each site.
func MapBlockingSites(calls []BlockingCall, transform func(*ref.Site) *ref.Site) []BlockingCall {
	mapped := slices.Clone(calls)
	for i := range mapped {
		mapped[i].Site = transform(mapped[i].Site)
	}
	return MergeBlockingCalls(nil, mapped)
}
