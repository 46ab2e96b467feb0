package retries

import (
	"fmt"
	"slices"

	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-RE-X4",
	Summary: "A call is retried at one level only.",
	Rationale: "Nested retries multiply: 3 attempts around a client that makes 5 send 15 requests to a system that " +
		"is already failing. Keep the one nearest to the call.",
	Exceptions:  "The task queue around an adapter, and sequential retries. client-go, which waits for `Retry-After`.",
	Limitations: "Retries in a service mesh, and those of an SDK that depend on the operation or are set outside the code.",
	Bad: `
var client = retryablehttp.NewClient()

func Rates(url string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return client.Get(url) }, retry.Attempts(3))
}`,
	Good: `
// The policy retries, so the client does not.
func Rates(policy *resilience.Policy, client *http.Client, req *http.Request) (*http.Response, error) {
	return resilience.CallIdempotent(req.Context(), policy, func(ctx context.Context) (*http.Response, error) {
		return client.Do(req.WithContext(ctx))
	})
}`,
	Check: checkNestedRetries,
})

func checkNestedRetries(pass *rule.Pass) {
	for _, region := range pass.Regions {
		outer := region.FindPolicy(catalog.Retry)
		if outer == nil {
			continue
		}
		// A wrapper that nests retries by itself gets the finding, and its callers do not.
		isInWrapper := !region.IsDirect && !region.IsInClient
		for _, inner := range region.ListInnerPolicies() {
			policies := slices.Concat(region.Policies, inner)
			if countRetries(policies) < 2 || isInWrapper && countRetries(inner) == 0 {
				continue
			}
			impact := "the attempts multiply"
			if attempts := policy.CountAttempts(policies); attempts.IsConstant() {
				impact = fmt.Sprintf("one call can send %.0f requests", attempts.Value)
			}
			extent := new(rule.Extent).AddMeasure("requests", policy.CountAttempts(policies))
			extent.AddMeasure("nested retries", policy.NewConstant(float64(countRetries(policies))))
			pass.WithCause(pass.FormatPolicyCause(region.Range, outer.Origin)).WithExtent(extent).ReportLinkedf(region.Range, &region.Linkage,
				"retry in %s wraps a call that already retries, so %s; keep only the retry nearest to the call", region.In, impact)
		}
	}
}

func countRetries(policies []*policy.Policy) int {
	count := 0
	for _, candidate := range policies {
		if candidate.Kind == catalog.Retry {
			count++
		}
	}
	return count
}
