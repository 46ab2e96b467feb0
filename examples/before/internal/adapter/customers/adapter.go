// Package customers talks to the company's own customer directory.
//
//reslint:system customers internal
package customers

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"github.com/reslint/reslint/examples/before/internal/core/domain"
)

type Adapter struct {
	BaseURL string
}

// Email is the address that a customer's receipts go to.
func (a *Adapter) Email(ctx context.Context, customerID string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.BaseURL+"/customers/"+url.PathEscape(customerID), nil)
	if err != nil {
		return "", err
	}
	// It is our own service, in the same cluster: what could go wrong?
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusNotFound {
		return "", fmt.Errorf("customer %q: %w", customerID, domain.ErrNotFound)
	}
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("customer: status %d", response.StatusCode)
	}
	var customer struct{ Email string }
	err = json.NewDecoder(response.Body).Decode(&customer)
	return customer.Email, err
}
