package partner

import (
	"context"
	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/re_x1/fresh_key_by_helper/ids"
	"github.com/avast/retry-go/v4"
)

func Bill(ctx context.Context, api *billingapi.ClientWithResponses) error {
	return retry.Do(func() error { // want "R-RES-RE-X1"
		k := ids.New()
		_, err := api.CreateCreditWithResponse(ctx, billingapi.NewCredit{IdempotencyKey: &k})
		return err
	})
}

func ptr[T any](v T) *T { return &v }

func Once(ctx context.Context, api *billingapi.ClientWithResponses) error {
	k := ids.New()
	return retry.Do(func() error {
		_, err := api.CreateInvoiceWithResponse(ctx, &billingapi.CreateInvoiceParams{IdempotencyKey: ptr(k)}, billingapi.NewInvoice{})
		return err
	})
}

func Fresh(ctx context.Context, api *billingapi.ClientWithResponses) error {
	return retry.Do(func() error { // want "R-RES-RE-X1"
		_, err := api.CreateInvoiceWithResponse(ctx, &billingapi.CreateInvoiceParams{IdempotencyKey: ptr(ids.New())}, billingapi.NewInvoice{})
		return err
	})
}

func Unset(ctx context.Context, api *billingapi.ClientWithResponses) error {
	return retry.Do(func() error { _, err := api.CreateCreditWithResponse(ctx, billingapi.NewCredit{Amount: 1}); return err }) // want "R-RES-RE-X1"
}

func Given(ctx context.Context, api *billingapi.ClientWithResponses, p *billingapi.CreateInvoiceParams) error {
	return retry.Do(func() error { _, err := api.CreateInvoiceWithResponse(ctx, p, billingapi.NewInvoice{}); return err })
}
