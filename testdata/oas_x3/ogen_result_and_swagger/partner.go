package partner

import (
	"context"
	"example.com/fixtures/gen/identityapi"
	"example.com/fixtures/gen/ledgerapi/client/entries"
	"example.com/fixtures/gen/ledgerapi/models"
	"example.com/fixtures/gen/shippingapi"
)

type Parcels struct {
	api *shippingapi.Client
	l   entries.ClientService
	id  *identityapi.APIClient
}

func (p *Parcels) Entry(ctx context.Context) (*models.Entry, error) { // want "R-RES-OAS-X3"
	r, err := p.l.GetEntry(entries.NewGetEntryParamsWithContext(ctx))
	if err != nil {
		return nil, err
	}
	return r.Payload, nil
}

func (p *Parcels) State(ctx context.Context) (shippingapi.ParcelState, error) { // want "R-RES-OAS-X3"
	r, err := p.api.CreateParcel(ctx, nil, shippingapi.CreateParcelParams{})
	if err != nil {
		return "", err
	}
	return r.State, nil
}

func (p *Parcels) Groups(ctx context.Context, gs ...identityapi.Group) error { // want "R-RES-OAS-X3"
	_, _, err := p.id.UsersAPI.GetUser(ctx, gs[0].Name).Execute()
	return err
}
