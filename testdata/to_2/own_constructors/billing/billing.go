// Timeouts handed to the project's own constructors and wrappers.

package billing

import (
	"context"
	"net/http"
	"time"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/storedb"
	"example.com/fixtures/to_2/own_constructors/httpx"
)

func Struct() *http.Client {
	return httpx.New(httpx.Config{
		Idle:    10,
		Connect: time.Second, // want "R-RES-TO-2"
		Total:   5 * time.Second,
	})
}

func Argument() *http.Client {
	return httpx.Simple(5) // want "R-RES-TO-2"
}

func Option() *http.Client {
	return httpx.Build(httpx.WithTimeout(5 * time.Second)) // want "R-RES-TO-2"
}

func Wrapper(ctx context.Context, api *billingapi.Client, id string) (*http.Response, error) {
	return httpx.Within(ctx, time.Second, func(ctx context.Context) (*http.Response, error) { return api.GetInvoice(ctx, id) }) // want "R-RES-TO-2"
}

func WrapperAroundQuery(ctx context.Context, q *storedb.Queries, id string) (storedb.Order, error) {
	return httpx.Within(ctx, time.Second, func(ctx context.Context) (storedb.Order, error) { return q.GetOrder(ctx, id) })
}

func Configured(total time.Duration) *http.Client {
	return httpx.New(httpx.Config{Total: total, Idle: 10})
}
