// A failsafe transport is given to a generated client as an option.

package billing

import (
	"context"
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/failsafe-go/failsafe-go/timeout"

	"example.com/fixtures/gen/billingapi"
)

type Adapter struct {
	api *billingapi.ClientWithResponses
}

func New(base string, size uint, limit time.Duration) (*Adapter, error) {
	transport := failsafehttp.NewRoundTripper(nil, circuitbreaker.NewWithDefaults[*http.Response](), bulkhead.New[*http.Response](size), timeout.New[*http.Response](limit))
	api, err := billingapi.NewClientWithResponses(base, billingapi.WithHTTPClient(&http.Client{Transport: transport}))
	return &Adapter{api: api}, err
}

func (a *Adapter) Send(ctx context.Context, id string) error {
	_, err := a.api.SendInvoiceWithResponse(ctx, id)
	return err
}
