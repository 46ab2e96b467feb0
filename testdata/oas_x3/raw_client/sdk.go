// A raw client is not an adapter.

//reslint:client
package sdk

import (
	"context"

	"example.com/fixtures/gen/shippingapi"
)

type Client struct{ api *shippingapi.Client }

func (c Client) Create(ctx context.Context, p *shippingapi.Parcel) (*shippingapi.Parcel, error) {
	return c.api.CreateParcel(ctx, p, shippingapi.CreateParcelParams{})
}
