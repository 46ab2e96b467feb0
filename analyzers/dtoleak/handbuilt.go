package dtoleak

import (
	"slices"

	"github.com/reslint/reslint/internal/analysis/callpath"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-OAS-2",
	Strict:  true,
	Summary: "An adapter calls through a generated client.",
	Rationale: "Requests built by hand drift from the provider's contract without a compile error. Generate the " +
		"client from the provider's OpenAPI spec. The rule is strict because many providers publish no spec.",
	Exceptions:  "Health probes, and low-level clients.",
	Limitations: "Whether a spec exists.",
	Bad: `
type Billing struct{ client *http.Client }

func (b *Billing) invoice(url string) (*http.Response, error) { return b.client.Get(url) }`,
	Good: `
type Billing struct{ api *billingapi.Client }

func (b *Billing) invoice(ctx context.Context, id string) (*http.Response, error) {
	return b.api.GetInvoice(ctx, id)
}`,
	Check: checkHandBuiltRequests,
})

func checkHandBuiltRequests(pass *rule.Pass) {
	for _, call := range pass.Calls {
		isOnlyProbe := !slices.ContainsFunc(call.Paths, func(path *callpath.Path) bool { return !path.IsProbe })
		if call.IsHandBuilt && call.In.IsAdapter && !isOnlyProbe {
			pass.Reportf(ref.Range{Pos: call.In.ReceiverPos},
				"adapter %s builds HTTP requests by hand, which drift from the provider's contract; generate a client from its OpenAPI spec",
				call.In.Receiver)
		}
	}
}
