// A go-swagger call is outbound, and building its parameters is not.

package ledger

import (
	"context"

	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/gen/ledgerapi/client/entries"
)

type Adapter struct {
	api    entries.ClientService
	policy *resilience.Policy
}

func (a Adapter) Bare(id string) error {
	params := entries.NewGetEntryParams().WithID(id)
	_, err := a.api.GetEntry(params) // want "R-RES-WHERE-1"
	return err
}

func (a Adapter) Guarded(ctx context.Context, id string) error {
	return resilience.Do(ctx, a.policy, func(ctx context.Context) error {
		_, err := a.api.GetEntry(entries.NewGetEntryParams().WithContext(ctx).WithID(id))
		return err
	})
}
