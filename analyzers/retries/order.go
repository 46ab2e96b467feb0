package retries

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
	ID:      "R-RES-GO-2",
	Summary: "From outermost to innermost, the policies are retry, breaker, bulkhead and timeout.",
	Rationale: "A breaker around a retry records one failure for all attempts, so it opens late. Inside a bulkhead, " +
		"the retry sleeps while it holds a permit that other calls are waiting for. A timeout outside the breaker " +
		"cancels calls that the breaker never counts.",
	Exceptions:  "A bulkhead outside a breaker, and an overall deadline outside the retry.",
	Limitations: "Policies behind an interface or an unknown executor.",
	Bad: `
func Run(breaker *gobreaker.CircuitBreaker[[]byte], fetch func() ([]byte, error)) ([]byte, error) {
	return breaker.Execute(func() ([]byte, error) { return retry.DoWithData(fetch) })
}`,
	Good: `
func Run(breaker *gobreaker.CircuitBreaker[[]byte], fetch func() ([]byte, error)) ([]byte, error) {
	return retry.DoWithData(func() ([]byte, error) { return breaker.Execute(fetch) })
}`,
	Inspect: inspectCompositionOrder,
	Check:   checkRegionOrder,
})

func inspectCompositionOrder(pass *rule.Pass, code *model.Code) {
	for _, composition := range code.Provenance.Compositions {
		// A misordered part is reported where it is composed.
		if !slices.ContainsFunc(composition.Parts, isMisordered) {
			reportMisorder(pass, composition.Range, nil, composition.Policies, nil)
		}
	}
}

func checkRegionOrder(pass *rule.Pass) {
	for _, region := range pass.Regions {
		// The order of a region's own policies is reported where they are composed.
		if region.IsInClient || isMisordered(region.Policies) {
			continue
		}
		for _, inner := range region.ListInnerPolicies() {
			reportMisorder(pass.WithCause(pass.FormatCause(region.Policies[0].Range)), region.Range, &region.Linkage, region.Policies, inner)
		}
	}
}

func reportMisorder(pass *rule.Pass, at ref.Range, linkage *callpath.Linkage, outer, inner []*policy.Policy) {
	if defect := describeMisorder(outer, inner); defect != "" {
		pass.ReportLinkedf(at, linkage, "%s; nest the policies as retry, breaker, bulkhead, timeout, from outermost to innermost", defect)
	}
}

func isMisordered(policies []*policy.Policy) bool { return describeMisorder(policies, nil) != "" }

// describeMisorder describes the first of outer that is misplaced around the rest of outer and inner, or returns "".
func describeMisorder(outer, inner []*policy.Policy) string {
	// An SDK's own policy runs inside all of its user's.
	policies := slices.Concat(outer, slices.DeleteFunc(slices.Clone(inner), func(p *policy.Policy) bool { return p.IsBuiltIn }))
	for i, current := range outer {
		enclosed := policies[i+1:]
		enclosesRetry := policy.Find(enclosed, catalog.Retry) != nil
		// A timeout around a retry is an overall deadline.
		isAttemptTimeout := current.Kind == catalog.Timeout && !enclosesRetry && !current.IsCombined && !current.IsSelectTimeout
		switch {
		case current.Kind == catalog.Breaker && enclosesRetry:
			return "retry runs inside a breaker, which therefore records one failure for all attempts"
		case current.Kind == catalog.Bulkhead && enclosesRetry:
			return "retry runs inside a bulkhead, and therefore sleeps while it holds a permit"
		case isAttemptTimeout && policy.Find(enclosed, catalog.Breaker|catalog.Bulkhead) != nil:
			return "timeout runs outside a breaker or bulkhead, which therefore does not record timed-out calls as failures"
		}
	}
	return ""
}
