package effects

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/analysis/source"
	"github.com/reslint/reslint/internal/analysis/ssautil"
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/analysis/term"
	"github.com/reslint/reslint/internal/analysis/typesutil"
	"github.com/reslint/reslint/internal/catalog"
)

// ListCalledClients lists the import paths of the generated clients that the package's adapters call.
func (s *Summarizer) ListCalledClients() []string { return s.calledClients }

// IsOwnOutboundCall reports whether effect is an outbound call that this package is responsible for.
func (s *Summarizer) IsOwnOutboundCall(effect *summary.Effect) bool {
	return effect.Kind == summary.OutboundCall && effect.Site != nil && !effect.Is(summary.InOtherPackage) && !s.Requests.ForwardsRequest(effect.Call)
}

// markAdapters finds the hand-written types whose methods make outbound calls.
func (s *Summarizer) markAdapters() {
	for _, fn := range s.Source.Functions {
		if fn.Ref.HasReceiver && !fn.Ref.IsLowLevelClient {
			s.markAdapter(fn)
		}
	}
	for _, fn := range s.Source.Functions {
		fn.Ref.IsAdapter = s.Callees.IsAdapter(typesutil.FindReceiver(ssautil.FindOutermost(fn.SSA).Signature))
	}
}

func (s *Summarizer) markAdapter(method *source.FuncInfo) {
	receiver := typesutil.FindReceiver(method.SSA.Signature)
	if receiver == nil {
		return
	}
	for _, effect := range method.Summary.Effects {
		if !s.IsOwnOutboundCall(effect) {
			continue
		}
		// A type that calls another adapter of the package is one itself only if it adds a policy.
		delegates := effect.Site.Func.Receiver != "" && effect.Site.Func.Receiver != receiver.Name()
		if delegates && !s.Callees.GetContainedPolicyKinds(receiver.Type()).Has(catalog.Protections) {
			continue
		}
		fact := s.Callees.GetTypeFact(receiver)
		if fact.Adapter == nil {
			fact.Adapter = &summary.Adapter{System: s.Callees.FindSystem(method.SSA, false).Name}
		}
		if client := s.findGeneratedClient(effect); client != "" {
			fact.Adapter.ClientPackage = client
			if !slices.Contains(s.calledClients, client) {
				s.calledClients = append(s.calledClients, client)
			}
		}
	}
}

// findGeneratedClient returns the import path of the generated client that effect calls, or "".
func (s *Summarizer) findGeneratedClient(effect *summary.Effect) string {
	call, ok := s.Source.GetInstruction(effect.Site).(ssa.CallInstruction)
	if !ok {
		return ""
	}
	symbol := s.Callees.FindCallee(call.Common())
	if symbol == nil || symbol.Operation == nil || symbol.Operation.Is(term.SDKOperation) {
		return ""
	}
	return typesutil.GetPackagePath(symbol.Func)
}
