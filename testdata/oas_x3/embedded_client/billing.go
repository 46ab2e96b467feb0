// An embedded client is reported once, at the embedding.

package billing

import (
	"context"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/shippingapi"
)

type Adapter struct {
	name                            string
	*billingapi.ClientWithResponses // want "R-RES-OAS-X3"
}

func (a *Adapter) Send(ctx context.Context, id string) error {
	_, err := a.SendInvoiceWithResponse(ctx, id)
	return err
}

type Parcels struct {
	shippingapi.Invoker // want "R-RES-OAS-X3"
}

func (p Parcels) Check(ctx context.Context, id string) error {
	_, err := p.GetParcel(ctx, shippingapi.GetParcelParams{ID: id})
	return err
}
