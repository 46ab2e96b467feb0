// An adapter's exported methods must not carry generated types.

package billing

import (
	"context"

	"example.com/fixtures/gen/billingapi"
)

type client interface {
	GetInvoiceWithResponse(ctx context.Context, id string, editors ...billingapi.RequestEditorFn) (*billingapi.GetInvoiceResponse, error)
	ReplaceInvoiceWithResponse(ctx context.Context, id string, body billingapi.NewInvoice, editors ...billingapi.RequestEditorFn) (*billingapi.ReplaceInvoiceResponse, error)
}

type Adapter struct{ api client }

func New(api *billingapi.ClientWithResponses) *Adapter { return &Adapter{api: api} }

func (a *Adapter) fetch(ctx context.Context, id string) (*billingapi.Invoice, error) {
	resp, err := a.api.GetInvoiceWithResponse(ctx, id)
	if err != nil {
		return nil, err
	}
	return resp.JSON200, nil
}

func (a *Adapter) Get(ctx context.Context, id string) (*billingapi.Invoice, error) { // want "R-RES-OAS-X3"
	return a.fetch(ctx, id)
}

func (a *Adapter) Replace( // want "R-RES-OAS-X3"
	ctx context.Context,
	id string,
	body billingapi.ReplaceInvoiceJSONRequestBody,
) error {
	_, err := a.api.ReplaceInvoiceWithResponse(ctx, id, body)
	return err
}

func (a *Adapter) AsAny(ctx context.Context, id string) (any, error) { // want "R-RES-OAS-X3"
	invoice, err := a.fetch(ctx, id)
	return invoice, err
}

func (a *Adapter) PlainAny(ctx context.Context, id string) (any, error) {
	invoice, err := a.fetch(ctx, id)
	if err != nil {
		return nil, err
	}
	return invoice.Id, nil
}

func (a *Adapter) Total(ctx context.Context, id string) (int64, error) {
	invoice, err := a.fetch(ctx, id)
	if err != nil {
		return 0, err
	}
	return Cents(invoice.Total), nil
}

func Cents(m billingapi.Money) int64 { return m.Amount }

// Mapper makes no outbound call, so it is no adapter.
type Mapper struct{}

func (Mapper) ID(invoice billingapi.Invoice) string { return invoice.Id }
