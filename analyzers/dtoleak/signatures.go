package dtoleak

import (
	"go/token"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/analysis/ref"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-OAS-X3",
	Summary: "Ports and adapters do not expose generated DTOs.",
	Rationale: "A generated type in a port's signature couples every caller to the provider's schema, so that " +
		"regenerating the client changes the domain and a second provider cannot implement the port. Map the DTO to a " +
		"domain type inside the adapter.",
	Exceptions: "Unexported helpers and mappers, and constructors that take the client. An interface that only mirrors " +
		"the generated client, or is used only in type assertions. Outside the core, the service's own generated " +
		"server types, and generated models in a package that has handlers or imports their server. Protobuf " +
		"messages count only with `dto: {protobuf: true}`.",
	Limitations: "DTOs from generators that the catalog does not know, or behind unexported fields.",
	Bad: `
type Invoices interface {
	Find(ctx context.Context, id string) (*billingapi.Invoice, error)
}`,
	Good: `
type Invoice struct {
	ID    string
	Cents int64
}

type Invoices interface {
	Find(ctx context.Context, id string) (Invoice, error)
}`,
	Inspect: inspectSignatures,

	LocationNoun: "method",
})

func inspectSignatures(pass *rule.Pass, code *model.Code) {
	for _, found := range findLeaks(pass.Package, code) {
		member := found.member
		at := ref.Range{Pos: member.Pos(), End: member.Pos() + token.Pos(len(member.Name()))}
		name := found.owner.Name() + "." + member.Name()
		if found.kind == embeddedClient {
			pass.Reportf(at, "%s embeds the generated client %s, so its DTOs reach every caller; hold it in an unexported field", name, found.path)
			continue
		}
		pass.WithCause(pass.Path).Reportf(at, "%s method %s exposes a generated DTO (%s), which couples its callers to the provider's schema; "+
			"map it to a domain type in the adapter", found.kind, name, found.path)
	}
}
