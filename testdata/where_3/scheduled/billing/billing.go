// An adapter with its own short retry.

package billing

import (
	"context"
	"time"

	"github.com/avast/retry-go/v4"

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

func (a *Adapter) Once() error { return a.poll() }

func (a *Adapter) Briefly() error { return retry.Do(a.poll, retry.Attempts(3)) }
