package dtoleak

import (
	"go/ast"

	"github.com/reslint/reslint/internal/analysis/model"
	"github.com/reslint/reslint/internal/rule"
)

var _ = Rules.Add(rule.Rule{
	ID:      "R-RES-OAS-4",
	Summary: "The core holds no generated types, and adapters map them explicitly.",
	Rationale: "A generated type in the core changes whenever the provider's schema does. A conversion such as " +
		"`domain.Status(resp.Status)`, or a `switch` with a missing case, accepts a value that the domain does not " +
		"define without an error.",
	Exceptions: "Field-by-field mapping, a `switch` that is complete or has a `default`, and conversions of plain " +
		"strings and numbers.",
	Limitations: "Core packages with other names than `core`, `domain`, `usecase`, `port` or `entity`, unless " +
		"`layers.core` lists them.",
	Bad: `
-- domain/order.go --
type Order struct {
	Invoice *billingapi.Invoice
}`,
	Good: `
-- domain/order.go --
type Order struct {
	InvoiceID string
}`,
	Inspect: inspectMapping,
})

func inspectMapping(pass *rule.Pass, code *model.Code) {
	var checkDeclaration func(ast.Decl)
	switch {
	case pass.IsCore:
		checkDeclaration = newCoreChecker(pass, code).checkDeclaration
	case isAdapterPackage(pass.Package, code):
		checkDeclaration = (&conversionChecker{pass, code.Callees, code.Source.Pass.TypesInfo}).checkDeclaration
	default:
		return
	}
	for _, file := range code.Source.Files {
		if file.IsGenerated {
			continue
		}
		for _, decl := range file.Decls {
			checkDeclaration(decl)
		}
	}
}
