package singleton

import (
	"github.com/reslint/reslint/internal/analysis/summary"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-ISO-X2",
	Strict:  true,
	Summary: "An adapter's client has a transport of its own.",
	Rationale: "A client with no transport uses `http.DefaultTransport`, whose pool and limits the whole process " +
		"shares, with two idle connections for each host. The rule is strict because a small service performs " +
		"adequately with it.",
	Exceptions:  "Injected clients.",
	Limitations: "A default transport that another package replaces.",
	Bad: `
type Rates struct{ client *http.Client }

func NewRates(timeout time.Duration) *Rates { return &Rates{client: &http.Client{Timeout: timeout}} }

func (r *Rates) Fetch(req *http.Request) (*http.Response, error) { return r.client.Do(req) }`,
	Good: `
type Billing struct{ api *billingapi.Client }

func NewBilling(url string, config resilience.Config, policy *resilience.Policy) (*Billing, error) {
	client := resilience.NewHTTPClient(config, resilience.WithPolicy(policy))
	api, err := billingapi.NewClient(url, billingapi.WithHTTPClient(client))
	return &Billing{api}, err
}`,
	Check: checkOwnPools,
})

func checkOwnPools(pass *rule.Pass) {
	for _, call := range pass.Calls {
		if !call.In.IsAdapter || call.IsRPC {
			continue
		}
		for _, path := range call.Paths {
			if path.HasOwnPool != summary.No {
				continue
			}
			location := path.Client
			if !location.Pos.IsValid() {
				// Another package creates the client, or it is the default one.
				location = call.Range
			}
			pass.WithCause(call.System.Name).ReportLinkedf(location, &path.Linkage, "the client for %s has no transport of its own, so it shares the default pool with the whole process; "+
				"give it one, as with resilience.NewHTTPClient", call.System.Name)
		}
	}
}
