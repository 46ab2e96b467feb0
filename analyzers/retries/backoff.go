package retries

import (
	"github.com/reslint/reslint/internal/analysis/policy"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-RE-X3",
	Summary: "A retry's delay grows.",
	Rationale: "With no delay, or a fixed one, every client retries against an overloaded system at the same rate, " +
		"which prevents its recovery. Use an exponential back-off with jitter.",
	Exceptions: "A delay that is unknown or taken from `Retry-After`. Polling, waiting for a system to become ready, " +
		"and repeating a call with new credentials.",
	Limitations: "Delay functions that compute from their arguments.",
	Bad: `
func Rates(client *http.Client, url string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return client.Get(url) }, retry.DelayType(retry.FixedDelay))
}`,
	Good: `
// The policy's delay doubles, with jitter. With retry-go, pass retry.DelayType(retry.BackOffDelay).
func Rates(policy *resilience.Policy, client *http.Client, req *http.Request) (*http.Response, error) {
	return resilience.CallIdempotent(req.Context(), policy, func(ctx context.Context) (*http.Response, error) {
		return client.Do(req.WithContext(ctx))
	})
}`,
	Check: checkBackoffs,
})

// constantBackoffs describes the kinds of back-off whose delay does not grow.
var constantBackoffs = map[policy.BackoffKind]string{policy.NoDelay: "no delay", policy.FixedDelay: "a delay that does not grow"}

func checkBackoffs(pass *rule.Pass) {
	for _, region := range pass.Regions {
		retry := region.FindPolicy(catalog.Retry)
		if retry == nil || len(region.Calls) == 0 || region.Reauthenticates || isWaiting(pass, region) {
			continue
		}
		if description, isConstant := constantBackoffs[retry.Backoff]; isConstant {
			pass.WithCause(pass.FormatPolicyCause(region.Range, retry.Origin)).ReportLinkedf(region.Range, &region.Linkage,
				"retry in %s has %s, so it keeps a failing system under load; use an exponential back-off with jitter",
				region.In, description)
		}
	}
}
