// Each way in which a port's method can carry a generated type.

package domain

import (
	"context"
	"iter"
	"time"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/identityapi"
	"example.com/fixtures/gen/ledgerapi/models"
	"example.com/fixtures/gen/shippingapi"
	"example.com/fixtures/gen/shopserver"
	"example.com/fixtures/gen/stockpb"
	"example.com/fixtures/gen/storedb"
)

type Invoice = billingapi.Invoice

type Page[T any] struct{ items []T }

type Embedding struct{ billingapi.Money }

type Result struct{ Lines []Line }

type Line struct{ Price *billingapi.Money }

type List []billingapi.Invoice

type Opaque struct{ raw billingapi.Invoice }

type Tree struct{ Children []*Tree }

type Billing interface {
	Direct(ctx context.Context, id string) (billingapi.Invoice, error) // want "R-RES-OAS-X3"
	Parameter(ctx context.Context, in billingapi.NewInvoice) error     // want "R-RES-OAS-X3"
	Both(in billingapi.NewInvoice) billingapi.Invoice                  // want "R-RES-OAS-X3"
	Pointer() *billingapi.Invoice                                      // want "R-RES-OAS-X3"
	Slice() []billingapi.Invoice                                       // want "R-RES-OAS-X3"
	Variadic(lines ...billingapi.Money)                                // want "R-RES-OAS-X3"
	MapValue() map[string]*billingapi.Invoice                          // want "R-RES-OAS-X3"
	MapKey() map[billingapi.InvoiceStatus]int                          // want "R-RES-OAS-X3"
	Channel() <-chan billingapi.Invoice                                // want "R-RES-OAS-X3"
	Callback(each func(billingapi.Invoice) error)                      // want "R-RES-OAS-X3"
	TypeArgument() Page[billingapi.Invoice]                            // want "R-RES-OAS-X3"
	Iterator() iter.Seq2[billingapi.Invoice, error]                    // want "R-RES-OAS-X3"
	Alias() Invoice                                                    // want "R-RES-OAS-X3"
	Embedded() Embedding                                               // want "R-RES-OAS-X3"
	ExportedField() Result                                             // want "R-RES-OAS-X3"
	NamedSlice() List                                                  // want "R-RES-OAS-X3"
	Enum() billingapi.InvoiceStatus                                    // want "R-RES-OAS-X3"
	Wrapper() *billingapi.GetInvoiceResponse                           // want "R-RES-OAS-X3"

	UnexportedField() Opaque
	Recursive() *Tree
	OwnTypeArgument() Page[string]
	Plain(ctx context.Context, at time.Time) (any, error)
}

type Vendors interface {
	Ogen() shippingapi.Parcel               // want "R-RES-OAS-X3"
	OgenEnum() shippingapi.ParcelState      // want "R-RES-OAS-X3"
	OpenAPIGenerator() identityapi.User     // want "R-RES-OAS-X3"
	OldOpenAPIGenerator() identityapi.Group // want "R-RES-OAS-X3"
	GoSwagger() *models.Entry               // want "R-RES-OAS-X3"
	OwnServerType() shopserver.Order        // want "R-RES-OAS-X3"

	Protobuf() *stockpb.Item
	Sqlc() (storedb.Order, storedb.OrderStatus)
	Option(editors ...billingapi.RequestEditorFn)
}
