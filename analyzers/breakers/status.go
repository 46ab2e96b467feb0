package breakers

import (
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-GO-5",
	Severity: rule.Error,
	Summary:  "A breaker counts 5xx responses as failures.",
	Rationale: "`http.Client` returns no error for a 503. If the breaker's function does not check the status, a " +
		"system that responds to every request with an error counts as healthy, and the breaker never opens. Return " +
		"an error for 5xx inside the function.",
	Exceptions: "A status that is checked in a helper or in the breaker's predicate. A failure that is read from the " +
		"decoded body. reslint's runtime, when the function returns the response or calls `CheckStatus`.",
	Limitations: "Whether the check of the status or the body is correct.",
	Bad: `
func Rates(breaker *gobreaker.CircuitBreaker[*http.Response], client *http.Client, url string) (*http.Response, error) {
	return breaker.Execute(func() (*http.Response, error) { return client.Get(url) })
}`,
	Good: `
// With another breaker, return an error of your own for a status of 500 or more.
func Rates(policy *resilience.Policy, client *http.Client, req *http.Request) ([]byte, error) {
	return resilience.Call(req.Context(), policy, func(ctx context.Context) ([]byte, error) {
		resp, err := client.Do(req.WithContext(ctx))
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		if err := resilience.CheckStatus(resp); err != nil {
			return nil, err
		}
		return io.ReadAll(resp.Body)
	})
}`,
	Check: checkIgnoredStatuses,
})

func checkIgnoredStatuses(pass *rule.Pass) {
	for _, region := range pass.Regions {
		breaker := region.FindPolicy(catalog.Breaker)
		failsOnBody := (region.EffectSet | region.SurroundingEffects).Has(catalog.ChecksDecodedResult)
		if breaker == nil || !region.IgnoresStatus || failsOnBody {
			continue
		}
		if predicateMayReadStatus := breaker.PredicateEffects.Has(catalog.ReadsStatusCode | catalog.Unknown); !predicateMayReadStatus {
			pass.WithCause(pass.FormatCause(breaker.Range)).ReportLinkedf(region.Range, &region.Linkage, "the breaker in %s never checks the response status, so 503 responses count as successes; "+
				"return an error for 5xx inside its function", region.In)
		}
	}
}
