// Generated models count without a client. An interface that only tests a dynamic type is no port.

package parcels

import (
	"errors"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/oas_x3/models_and_assertions/carriermodels"
)

type Parcels interface {
	Find(id string) (carriermodels.Parcel, error) // want "R-RES-OAS-X3"
}

type invoiceError interface {
	error
	GetInvoice() billingapi.Invoice
}

func HasInvoice(err error) bool {
	var target invoiceError
	switch err.(type) {
	case invoiceError:
		return true
	}
	_, ok := errors.AsType[invoiceError](err)
	return ok || errors.As(err, &target)
}

type Invoices interface {
	Find(id string) billingapi.Invoice // want "R-RES-OAS-X3"
}

func AsInvoices(value any) Invoices { return value.(Invoices) }
