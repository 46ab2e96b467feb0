// Generated clients take the context as an argument, or keep it in a request builder.

package generated

import (
	"context"
	"net/http"

	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/identityapi"
)

func Outer(ctx context.Context, p *resilience.Policy, api *billingapi.Client, id string) (*http.Response, error) {
	return resilience.Call(ctx, p, func(context.Context) (*http.Response, error) {
		return api.GetInvoice(ctx, id) // want "R-RES-GO-1"
	})
}

func Own(ctx context.Context, p *resilience.Policy, api *billingapi.Client, id string) (*http.Response, error) {
	return resilience.Call(ctx, p, func(ctx context.Context) (*http.Response, error) {
		return api.GetInvoice(ctx, id)
	})
}

func BuilderOuter(ctx context.Context, p *resilience.Policy, users *identityapi.UsersAPIService, id string) error {
	return resilience.Do(ctx, p, func(context.Context) error {
		_, _, err := users.GetUser(ctx, id).Execute() // want "R-RES-GO-1"
		return err
	})
}

func BuilderOwn(ctx context.Context, p *resilience.Policy, users *identityapi.UsersAPIService, id string) error {
	return resilience.Do(ctx, p, func(ctx context.Context) error {
		_, _, err := users.GetUser(ctx, id).Execute()
		return err
	})
}
