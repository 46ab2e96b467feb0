package breakers

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:       "R-RES-GO-7",
	Severity: rule.Error,
	Summary:  "A breaker on a request path does not count cancellations or 4xx responses.",
	Rationale: "A client that disconnects, or requests a resource that does not exist, does not indicate the " +
		"system's health. If the breaker counts those, a few such requests open it for all callers. Filter them in " +
		"its predicate; reslint's runtime does.",
	Exceptions: "A predicate that filters them or is unknown, and libraries that filter them by default. A breaker in a " +
		"transport or an interceptor, unless a handler sends its request's context through it.",
	Limitations: "In code that no `main` reaches, a breaker whose handlers are in another package than the one that " +
		"creates it, or reach it through an interface.",
	Bad: `
var breaker = gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: "rates"})

func Serve(w http.ResponseWriter, r *http.Request) {
	_, _ = breaker.Execute(func() (*http.Response, error) { return http.DefaultClient.Do(r.Clone(r.Context())) })
}`,
	Good: `
// The policy counts neither cancellations nor 4xx responses. With gobreaker, set IsExcluded or IsSuccessful.
func NewHandler(config resilience.Config, policy *resilience.Policy) http.HandlerFunc {
	client := resilience.NewHTTPClient(config, resilience.WithPolicy(policy))
	return func(w http.ResponseWriter, r *http.Request) {
		req, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, "https://rates.example", nil)
		if resp, err := client.Do(req); err == nil {
			defer resp.Body.Close()
			_, _ = io.Copy(w, resp.Body)
		}
	}
}`,
	Check: checkMiscountedErrors,
})

func checkMiscountedErrors(pass *rule.Pass) {
	for _, region := range slices.Concat(pass.Regions, pass.ImportedBreakers) {
		breaker := region.FindPolicy(catalog.Breaker)
		if breaker == nil || breaker.ClassifiesErrors || !region.IsOnRequestPath || len(region.Calls) == 0 {
			continue
		}
		var miscounted []string
		filtersCancellations := (region.EffectSet | region.SurroundingEffects).Has(catalog.ChecksCancellation)
		if region.IsCancelable && !filtersCancellations && breaker.CountsCancellations == summary.Yes {
			miscounted = append(miscounted, "callers' cancellations")
		}
		failsOnClientErrors := region.ClientErrorResult == summary.PlainError && !region.AcceptsNotFound
		if failsOnClientErrors && breaker.CountsClientErrors == summary.Yes {
			miscounted = append(miscounted, "4xx responses")
		}
		if len(miscounted) > 0 {
			pass.ReportLinkedf(breaker.Creation, &region.Linkage, "the breaker that %s uses counts %s as failures, so a few such requests open it for all callers; "+
				"filter them in its predicate", region.In, rule.JoinWords(miscounted, "and"))
		}
	}
}
