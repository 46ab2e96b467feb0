// Package customers talks to the company's own customer directory. An internal
// system needs a timeout and a breaker, but no bulkhead.
//
//reslint:system customers internal
package customers

import (
	"context"
	"fmt"
	"net/http"

	"github.com/reslint/reslint/examples/after/internal/adapter/customers/customersapi"
	"github.com/reslint/reslint/examples/after/internal/adapter/porterr"
	"github.com/reslint/reslint/examples/after/internal/core/domain"
	"github.com/reslint/reslint/runtime/resilience"
)

// Adapter uses its generated client as it would a vendor's SDK: it calls it directly.
type Adapter struct {
	client *customersapi.ClientWithResponses
}

// New takes an httpClient that runs each request under the system's policy.
func New(baseURL string, httpClient *http.Client) (*Adapter, error) {
	client, err := customersapi.NewClientWithResponses(baseURL, customersapi.WithHTTPClient(httpClient))
	if err != nil {
		return nil, err
	}
	return &Adapter{client: client}, nil
}

func (a *Adapter) Find(ctx context.Context, id string) (domain.Customer, error) {
	response, err := a.client.GetCustomerWithResponse(ctx, id)
	switch {
	case err != nil:
		return domain.Customer{}, porterr.From(err)
	case response.StatusCode() == http.StatusNotFound:
		return domain.Customer{}, fmt.Errorf("customer %q: %w", id, domain.ErrNotFound)
	case response.StatusCode() != http.StatusOK:
		// A 5xx arrives as a response, after its retries. It is not Permanent.
		return domain.Customer{}, porterr.From(&resilience.StatusError{Code: response.StatusCode()})
	case response.JSON200 == nil:
		return domain.Customer{}, porterr.Unexpected("get customer", response.StatusCode())
	}
	return domain.Customer{ID: response.JSON200.Id, Email: response.JSON200.Email}, nil
}
