package whereprot

import (
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:            "R-RES-OAS-X1",
	SeesGenerated: true,
	Summary:       "A policy stays out of generated clients.",
	Rationale: "A policy in a generated file is lost at the next generation, and one in a method that overrides an " +
		"embedded client leaves every other promoted method unprotected. Hold the client in a named field of an " +
		"adapter, and run the policy there.",
	Exceptions: "An adapter that holds the client in a named field, and a policy transport that is passed to the " +
		"client.",
	Limitations: "Generated clients of other modules, whose function bodies are not analyzed.",
	Bad: `
type Billing struct {
	*billingapi.Client
	policy *resilience.Policy
}

func (b *Billing) GetInvoice(ctx context.Context, id string) (*http.Response, error) {
	return resilience.Call(ctx, b.policy, func(ctx context.Context) (*http.Response, error) {
		return b.Client.GetInvoice(ctx, id)
	})
}`,
	Good: `
var ErrUnavailable = errors.New("billing is unavailable")

type Billing struct {
	api    *billingapi.Client
	policy *resilience.Policy
}

func (b *Billing) Invoice(ctx context.Context, id string) (*http.Response, error) {
	resp, err := resilience.Call(ctx, b.policy, func(ctx context.Context) (*http.Response, error) {
		return b.api.GetInvoice(ctx, id)
	})
	if errors.Is(err, resilience.ErrUnavailable) {
		return nil, ErrUnavailable
	}
	return resp, err
}`,
	Check: checkGeneratedClients,
})

func checkGeneratedClients(pass *rule.Pass) {
	for _, region := range pass.Regions {
		kind := region.Policies[0].Kind
		switch file := pass.FindFile(region.Pos); {
		case region.IsInClient, file == nil:
		case file.IsGeneratedClient:
			pass.WithCause(pass.Path).Reportf(region.Range, "%s in the generated %s is lost or duplicated at each generation; run it in the adapter that calls the client",
				kind, region.In)
		case region.In.Overrides != "" && !file.IsGenerated:
			pass.WithCause(pass.Path, region.In.Receiver).Reportf(region.Range, "%s in %s protects one overridden method of the embedded %s and leaves the others unprotected; "+
				"hold the client in a named field of an adapter", kind, region.In, region.In.Overrides)
		}
	}
}
