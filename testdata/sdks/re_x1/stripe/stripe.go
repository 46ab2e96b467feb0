// Stripe creates an idempotency key for each call, which covers its own retries only.
package stripe

import (
	"context"
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/client"
	"github.com/stripe/stripe-go/v85/invoice"
)

func KeyPerCall(ctx context.Context, client *stripe.Client) error {
	return retry.Do(func() error { // want `new idempotency key`
		_, err := client.V1Refunds.Create(ctx, &stripe.RefundCreateParams{})
		return err
	})
}

func PackageFunction(id string) error {
	return retry.Do(func() error { _, err := invoice.Pay(id, &stripe.InvoicePayParams{}); return err }) // want `new idempotency key`
}

func KeyPerAttempt(ctx context.Context, client *stripe.Client) error {
	return retry.Do(func() error { // want `new idempotency key`
		params := &stripe.RefundCreateParams{}
		params.SetIdempotencyKey(stripe.NewIdempotencyKey())
		_, err := client.V1Refunds.Create(ctx, params)
		return err
	})
}

func StableKey(ctx context.Context, key, orderID string) error {
	backends := stripe.NewBackendsWithConfig(&stripe.BackendConfig{MaxNetworkRetries: stripe.Int64(0)})
	client := stripe.NewClient(key, stripe.WithBackends(backends))
	params := &stripe.RefundCreateParams{}
	params.SetIdempotencyKey(orderID)
	return retry.Do(func() error { _, err := client.V1Refunds.Create(ctx, params); return err }, retry.Attempts(2))
}

func CallersParams(ctx context.Context, client *stripe.Client, params *stripe.RefundCreateParams) error {
	return retry.Do(func() error { _, err := client.V1Refunds.Create(ctx, params); return err })
}

func Retrieve(ctx context.Context, client *stripe.Client, id string) error {
	return retry.Do(func() error { _, err := client.V1Refunds.Retrieve(ctx, id, nil); return err })
}

func OwnRetryOnly(ctx context.Context, key string) error {
	_, err := stripe.NewClient(key).V1Refunds.Create(ctx, &stripe.RefundCreateParams{})
	return err
}

func InjectedClientWithoutTimeout(key string) error {
	api := &client.API{}
	api.Init(key, stripe.NewBackends(&http.Client{}))
	_, err := api.Refunds.New(&stripe.RefundParams{})
	return err
}
