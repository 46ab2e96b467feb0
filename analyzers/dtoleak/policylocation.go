package dtoleak

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-OAS-1",
	Strict:  true,
	Summary: "A policy runs in the adapter that owns the call.",
	Rationale: "The adapter knows which of its calls are idempotent, and which errors are valid responses. A policy " +
		"in a handler, a use case or a transport does not, and other callers of the adapter are unprotected. The rule " +
		"is strict because policy transports are a common Go idiom.",
	Exceptions:  "Policies in adapters, and wrappers that run a callback parameter.",
	Limitations: "A policy in a package that is neither core nor inbound, around an interface.",
	Bad: `
func NewClient(breaker circuitbreaker.CircuitBreaker[*http.Response]) *http.Client {
	return &http.Client{Transport: failsafehttp.NewRoundTripper(nil, breaker)}
}`,
	Good: `
type Billing struct {
	api    *billingapi.Client
	policy *resilience.Policy
}

func (b *Billing) invoice(ctx context.Context, id string) (*http.Response, error) {
	return resilience.Call(ctx, b.policy, func(ctx context.Context) (*http.Response, error) {
		return b.api.GetInvoice(ctx, id)
	})
}`,
	Inspect: inspectTransportPolicies,
	Check:   checkPolicyLocations,
})

func inspectTransportPolicies(pass *rule.Pass, code *model.Code) {
	for _, composition := range code.Provenance.Compositions {
		if composition.IsTransport && len(composition.Policies) > 0 {
			reportPolicyLocation(pass, composition.Range, composition.Policies[0], "a transport")
		}
	}
}

func checkPolicyLocations(pass *rule.Pass) {
	for _, region := range pass.Regions {
		outermost := region.Policies[0]
		// A general-purpose semaphore is a bulkhead only around a known outbound call.
		mayCallOut := len(region.Calls) > 0 || region.EffectSet.Has(catalog.Unknown) && !outermost.IsGenericSemaphore
		isWrapper := len(region.CallbackPolicies) > 0
		hasLocalCall := slices.ContainsFunc(region.Calls, func(call callpath.OutboundCall) bool { return !call.InOtherPackage })
		switch {
		case region.IsInClient, isWrapper, !mayCallOut:
		case region.In.InTransport:
			reportPolicyLocation(pass, region.Range, outermost, "a transport")
		case region.In.InHandler:
			reportPolicyLocation(pass, region.Range, outermost, "a request handler")
		case pass.IsCore, len(region.Calls) > 0 && !hasLocalCall:
			reportPolicyLocation(pass, region.Range, outermost, region.In.String()+", outside the adapter")
		}
	}
}

func reportPolicyLocation(pass *rule.Pass, at ref.Range, misplaced *policy.Policy, location string) {
	pass.WithCause(pass.FormatPolicyCause(at, misplaced.Origin)).Reportf(at,
		"%s runs in %s, which cannot determine which calls are safe to retry; run it in the adapter that makes the call", misplaced.Kind, location)
}
