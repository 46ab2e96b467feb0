// Retries around generated clients, whose methods hide the verb.

package generated

import (
	"context"
	"errors"
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/google/uuid"
	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/identityapi"
	"example.com/fixtures/gen/shippingapi"
	"example.com/fixtures/gen/stockpb"
)

type Billing struct {
	api    billingapi.ClientWithResponsesInterface
	raw    *billingapi.Client
	policy *resilience.Policy
}

func (b *Billing) Send(ctx context.Context, id string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return b.raw.SendInvoice(ctx, id) }) // want "R-RES-RE-X1"
}

func (b *Billing) Patch(ctx context.Context, id string, patch billingapi.InvoicePatch) error {
	return resilience.DoIdempotent(ctx, b.policy, func(ctx context.Context) error { // want "R-RES-RE-X1"
		_, err := b.api.UpdateInvoiceWithResponse(ctx, id, patch)
		return err
	})
}

func (b *Billing) SafeMethods(ctx context.Context, id string, body billingapi.ReplaceInvoiceJSONRequestBody) error {
	return retry.Do(func() error {
		_, get := b.api.GetInvoiceWithResponse(ctx, id)
		_, put := b.api.ReplaceInvoiceWithResponse(ctx, id, body)
		_, del := b.api.DeleteInvoiceWithResponse(ctx, id)
		return errors.Join(get, put, del)
	})
}

func (b *Billing) NilParams(ctx context.Context, in billingapi.NewInvoice) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return b.raw.CreateInvoice(ctx, nil, in) }) // want "R-RES-RE-X1"
}

func (b *Billing) EmptyParams(ctx context.Context, in billingapi.NewInvoice) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { // want "R-RES-RE-X1"
		return b.raw.CreateInvoice(ctx, &billingapi.CreateInvoiceParams{}, in)
	})
}

func (b *Billing) KeyParam(ctx context.Context, in billingapi.NewInvoice) (*http.Response, error) {
	key := uuid.NewString()
	return resilience.CallIdempotent(ctx, b.policy, func(ctx context.Context) (*http.Response, error) {
		return b.raw.CreateInvoice(ctx, &billingapi.CreateInvoiceParams{IdempotencyKey: &key}, in)
	})
}

func (b *Billing) FreshKeyParam(ctx context.Context, in billingapi.NewInvoice) (*http.Response, error) {
	return resilience.CallIdempotent(ctx, b.policy, func(ctx context.Context) (*http.Response, error) { // want "R-RES-RE-X1"
		key := uuid.NewString()
		return b.raw.CreateInvoice(ctx, &billingapi.CreateInvoiceParams{IdempotencyKey: &key}, in)
	})
}

func withKey(key string) billingapi.RequestEditorFn {
	return func(_ context.Context, req *http.Request) error {
		req.Header.Set("Idempotency-Key", key)
		return nil
	}
}

func (b *Billing) KeyEditor(ctx context.Context, id string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return b.raw.SendInvoice(ctx, id, withKey("send-"+id)) })
}

func freshKey(_ context.Context, req *http.Request) error {
	req.Header.Set("Idempotency-Key", uuid.NewString())
	return nil
}

func (b *Billing) FreshKeyEditor(ctx context.Context, id string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return b.raw.SendInvoice(ctx, id, freshKey) }) // want "R-RES-RE-X1"
}

func (b *Billing) KeyInBody(ctx context.Context, key string, amount int64) (*http.Response, error) {
	credit := billingapi.NewCredit{Amount: amount, IdempotencyKey: &key}
	return retry.DoWithData(func() (*http.Response, error) { return b.raw.CreateCredit(ctx, credit) })
}

func (b *Billing) BodyFieldUnset(ctx context.Context, amount int64) (*http.Response, error) {
	credit := billingapi.NewCredit{Amount: amount}
	return retry.DoWithData(func() (*http.Response, error) { return b.raw.CreateCredit(ctx, credit) }) // want "R-RES-RE-X1"
}

func Ogen(ctx context.Context, api *shippingapi.Client, p *shippingapi.Parcel) (*shippingapi.Parcel, error) {
	return retry.DoWithData(func() (*shippingapi.Parcel, error) { // want "R-RES-RE-X1"
		return api.CreateParcel(ctx, p, shippingapi.CreateParcelParams{})
	})
}

func OgenKeyed(ctx context.Context, api *shippingapi.Client, p *shippingapi.Parcel, key string) (*shippingapi.Parcel, error) {
	params := shippingapi.CreateParcelParams{IdempotencyKey: shippingapi.NewOptString(key)}
	return retry.DoWithData(func() (*shippingapi.Parcel, error) { return api.CreateParcel(ctx, p, params) })
}

func OpenAPIGenerator(ctx context.Context, users *identityapi.UsersAPIService, u identityapi.User) error {
	return retry.Do(func() error { // want "R-RES-RE-X1"
		_, _, err := users.CreateUser(ctx).User(u).Execute()
		return err
	})
}

// gRPC has no verb to judge by.
func RPC(ctx context.Context, stock stockpb.StockClient, in *stockpb.ReserveRequest) (*stockpb.Reservation, error) {
	return retry.DoWithData(func() (*stockpb.Reservation, error) { return stock.Reserve(ctx, in) })
}
