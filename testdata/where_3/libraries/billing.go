// The outbound work that the other files retry.

package billing

import (
	"context"
	"time"

	"example.com/fixtures/gen/billingapi"
)

type Adapter struct {
	api      *billingapi.ClientWithResponses
	id       string
	attempts uint
	budget   time.Duration
}

func (a *Adapter) fetch(ctx context.Context) error {
	_, err := a.api.GetInvoiceWithResponse(ctx, a.id)
	return err
}

func (a *Adapter) poll() error { return a.fetch(context.Background()) }
