package model

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/summary"
)

// noteTruncatedTerms records a limit on each function in which a truncated term decides a call or a policy.
// A truncated term anywhere else, such as in the text of a message, changes no finding.
func (c *Code) noteTruncatedTerms() {
	for _, fn := range c.Source.Functions {
		for _, effect := range fn.Summary.Effects {
			// The innermost function with the truncated call stands for its callers.
			if c.isTruncatedCall(effect) && (effect.InCallee == nil || effect.InCallee.Site == nil || !c.isTruncatedCall(effect.InCallee)) {
				c.Source.NoteLimit(fn, "the request, client or context of an outbound call is too complex to resolve")
			}
		}
	}
	for _, scope := range c.AllScopes {
		if slices.ContainsFunc(scope.Frames, c.isTruncatedFrame) {
			c.Source.NoteLimit(c.Source.GetFuncByRef(scope.Site.Func), "the settings of a policy are too complex to resolve")
		}
	}
}

func (c *Code) isTruncatedCall(effect *summary.Effect) bool {
	if effect.Kind != summary.OutboundCall {
		return false
	}
	call := effect.Call
	if call.IsTruncated() || c.Requests.GetRequest(call).Unresolved.IsTruncated() {
		return true
	}
	// The package that makes a call judges its client and its context.
	return c.IsOwnOutboundCall(effect) && (c.Requests.ComputeCallContext(call).IsTruncated || c.Policies.GetTransportChain(call).IsTruncated)
}

func (c *Code) isTruncatedFrame(frame summary.PolicyFrame) bool {
	return frame.Value != nil && c.Requests.ReadOptions(frame.Value).Unresolved.IsTruncated()
}
