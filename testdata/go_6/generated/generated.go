// A generated client's plain method leaves the body unread; its WithResponse form reads it.

package generated

import (
	"context"
	"net/http"
	"time"

	"example.com/fixtures/gen/billingapi"
)

func Plain(ctx context.Context, api *billingapi.Client, id string, limit time.Duration) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return api.GetInvoice(ctx, id) // want "R-RES-GO-6"
}

func Parsed(ctx context.Context, api *billingapi.ClientWithResponses, id string, limit time.Duration) (*billingapi.GetInvoiceResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return api.GetInvoiceWithResponse(ctx, id)
}
