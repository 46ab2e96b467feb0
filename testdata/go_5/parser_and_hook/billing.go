package parserandhook

import (
	"context"
	"errors"

	"github.com/go-resty/resty/v2"
	"github.com/sony/gobreaker"

	"example.com/fixtures/gen/billingapi"
)

func Parsed(ctx context.Context, breaker *gobreaker.CircuitBreaker, api *billingapi.Client, id string) (any, error) {
	return breaker.Execute(func() (any, error) { // want "R-RES-GO-5"
		resp, err := api.GetInvoice(ctx, id)
		if err != nil {
			return nil, err
		}
		return billingapi.ParseGetInvoiceResponse(resp)
	})
}

var checking = resty.New().OnAfterResponse(func(_ *resty.Client, resp *resty.Response) error {
	if resp.IsError() {
		return errors.New(resp.Status())
	}
	return nil
})

func Hooked(breaker *gobreaker.CircuitBreaker, url string) (any, error) {
	return breaker.Execute(func() (any, error) { return checking.R().Get(url) })
}
