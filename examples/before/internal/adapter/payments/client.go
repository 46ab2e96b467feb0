package payments

import (
	"context"

	"github.com/reslint/reslint/examples/before/internal/adapter/payments/paymentsapi"
	"github.com/reslint/reslint/examples/before/internal/breakers"
)

// guardedClient is the generated client with a breaker slipped into one method.
type guardedClient struct {
	*paymentsapi.ClientWithResponses
}

func (c guardedClient) GetRateWithResponse(ctx context.Context, currency string, editors ...paymentsapi.RequestEditorFn) (*paymentsapi.GetRateResponse, error) {
	response, err := breakers.Get("rates").Execute(func() (any, error) {
		return c.ClientWithResponses.GetRateWithResponse(ctx, currency, editors...)
	})
	if err != nil {
		return nil, err
	}
	return response.(*paymentsapi.GetRateResponse), nil
}
