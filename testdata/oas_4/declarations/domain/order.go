// Declarations in core that use a generated type or client.

package domain

import (
	"strings"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/identityapi"
	"example.com/fixtures/gen/ledgerapi/models"
	"example.com/fixtures/gen/shippingapi"
	"example.com/fixtures/gen/shopserver"
	"example.com/fixtures/gen/stockpb"
	"example.com/fixtures/gen/storedb"
)

type Order struct {
	ID      string
	Invoice *billingapi.Invoice             // want "R-RES-OAS-4"
	parcels map[string][]shippingapi.Parcel // want "R-RES-OAS-4"
	Row     storedb.Order
	Item    *stockpb.Item
}

type Status = billingapi.InvoiceStatus // want "R-RES-OAS-4"

type Money billingapi.Money // want "R-RES-OAS-4"

var Nobody identityapi.User // want "R-RES-OAS-4"

const Settled = billingapi.Paid // want "R-RES-OAS-4"

func Overdue(invoice billingapi.Invoice) bool { return invoice.Id != "" } // want "R-RES-OAS-4"

func (o Order) Entry() *models.Entry { return nil } // want "R-RES-OAS-4"

func Blank() any { return billingapi.Problem{} } // want "R-RES-OAS-4"

func Own(order shopserver.Order) string { return order.Id } // want "R-RES-OAS-4"

func Plain(id string) string { return strings.ToUpper(id) }

// Billing is a port, whose methods another rule judges.
type Billing interface {
	Find(id string) billingapi.Invoice
}
