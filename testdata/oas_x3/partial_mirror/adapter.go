// Each method of an interface is judged by itself: a copy of the client's is no leak.

package partialmirror

import (
	"context"

	"example.com/fixtures/gen/billingapi"
)

type API interface {
	GetInvoiceWithResponse(ctx context.Context, id string, editors ...billingapi.RequestEditorFn) (*billingapi.GetInvoiceResponse, error)
	Server() string
	Latest(ctx context.Context) (*billingapi.Invoice, error) // want "R-RES-OAS-X3"
}
