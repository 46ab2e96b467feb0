package cfgliterals

import (
	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-CFG-X1",
	Summary: "The parameters of breakers, retries and bulkheads come from configuration.",
	Rationale: "Thresholds are tuned during incidents. A literal in the code requires a release to change, and is " +
		"the same in every environment. Read it from configuration, as `resilience.Load` does; a default that " +
		"configuration can override is fine.",
	Exceptions: "Zero, unit conversions, rate limiters, and defaults that configuration can override. Semaphores that " +
		"limit no outbound call, channels that only signal, and a retry that waits for a variable.",
	Limitations: "Exported variables and fields, which another package may set. Values that pass through an " +
		"interface or a map.",
	Bad: `
func NewBreaker() *gobreaker.CircuitBreaker[[]byte] {
	return gobreaker.NewCircuitBreaker[[]byte](gobreaker.Settings{Name: "rates", Timeout: 30 * time.Second})
}`,
	Good: `
func NewBreaker(openFor time.Duration) *gobreaker.CircuitBreaker[[]byte] {
	return gobreaker.NewCircuitBreaker[[]byte](gobreaker.Settings{Name: "rates", Timeout: openFor, OnStateChange: logStateChange})
}

func logStateChange(name string, from, to gobreaker.State) {
	slog.Warn("breaker changed state", "system", name, "from", from, "to", to)
}`,
	Inspect: checkPolicyLiterals,
})

func checkPolicyLiterals(pass *rule.Pass, code *model.Code) {
	isPolicyNumber := func(role catalog.Role) bool { return role.IsNumber() && !role.IsTimeout() }
	for _, construction := range code.Provenance.Constants {
		literals := selectLiterals(pass, construction, isPolicyNumber)
		if len(literals) == 0 {
			continue
		}
		kinds := literals[0].Policy
		if kinds.Has(catalog.Breaker) {
			// A policy of several kinds is called a breaker if it has one.
			kinds = catalog.Breaker
		}
		reportLiterals(pass, kinds.Names()[0], literals)
	}
}
