// An adapter that can wait for an invoice; it does not know who calls it.

package render

import (
	"context"
	"time"

	"example.com/fixtures/gen/billingapi"
)

type Client struct {
	api *billingapi.ClientWithResponses
}

func (c *Client) Ready(ctx context.Context, id string) (bool, error) {
	resp, err := c.api.GetInvoiceWithResponse(ctx, id)
	if err != nil {
		return false, err
	}
	return resp.JSON200 != nil, nil
}

func (c *Client) Wait(ctx context.Context, id string) error {
	for {
		if ready, err := c.Ready(ctx, id); err != nil || ready {
			return err
		}
		time.Sleep(time.Second)
	}
}
