// An adapter must map generated values, not convert them, and miss no constant.

package billing

import (
	"context"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/shippingapi"
	"example.com/fixtures/gen/storedb"
	"example.com/fixtures/oas_4/mapping/domain"
)

type Adapter struct {
	api *billingapi.ClientWithResponses
}

func (a Adapter) Status(ctx context.Context, id string) (domain.Status, error) {
	resp, err := a.api.GetInvoiceWithResponse(ctx, id)
	if err != nil {
		return "", err
	}
	return domain.Status(resp.JSON200.Status), nil // want "R-RES-OAS-4"
}

func convertStruct(in billingapi.Invoice) domain.Money {
	return domain.Money(in.Total) // want "R-RES-OAS-4"
}

func convertOgen(in shippingapi.Parcel) domain.Status {
	return domain.Status(in.State) // want "R-RES-OAS-4"
}

func missesDraft(s billingapi.InvoiceStatus) domain.Status {
	switch s { // want "R-RES-OAS-4"
	case billingapi.Open:
		return domain.Due
	case billingapi.Paid:
		return domain.Done
	}
	return domain.Unknown
}

func complete(s billingapi.InvoiceStatus) domain.Status {
	switch s {
	case billingapi.Draft, billingapi.Open:
		return domain.Due
	case billingapi.Paid:
		return domain.Done
	}
	return domain.Unknown
}

func withDefault(s billingapi.InvoiceStatus) domain.Status {
	switch s {
	case billingapi.Paid:
		return domain.Done
	default:
		return domain.Unknown
	}
}

func fieldByField(in billingapi.Money) domain.Money {
	return domain.Money{Amount: in.Amount, Currency: in.Currency}
}

func plainValues(in billingapi.Invoice) (domain.ID, domain.Cents) {
	return domain.ID(in.Id), domain.Cents(in.Total.Amount)
}

func label(s billingapi.InvoiceStatus) string { return string(s) }

func fromRow(row storedb.Order) domain.Status {
	switch row.Status {
	case storedb.OrderStatusDone:
		return domain.Done
	}
	return domain.Status(row.Status)
}
