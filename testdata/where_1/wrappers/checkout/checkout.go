// The caller of an adapter in another package owes nothing.

package checkout

import (
	"context"

	"example.com/fixtures/where_1/wrappers/billing"
)

func Finish(ctx context.Context, invoices *billing.Adapter, id string) error {
	return invoices.OnlyMeasured(ctx, id)
}
