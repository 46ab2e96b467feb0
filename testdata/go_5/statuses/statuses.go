// Breakers that see a 503 as a success, and breakers that see it as a failure.

package statuses

import (
	"context"
	"errors"
	"net/http"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/avast/retry-go/v4"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/go-resty/resty/v2"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/identityapi"
	"example.com/fixtures/gen/stockpb"
)

type Client struct {
	base   string
	hc     *http.Client
	rest   *resty.Client
	api    *billingapi.ClientWithResponses
	cb     *gobreaker.CircuitBreaker[any]
	simple *breaker.Breaker
	policy *resilience.Policy
}

func (c *Client) Returned() (any, error) {
	return c.cb.Execute(func() (any, error) { return c.hc.Get(c.base) }) // want "R-RES-GO-5"
}

func (c *Client) touch() error {
	resp, err := c.hc.Get(c.base)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (c *Client) MethodValue() error {
	return c.simple.Run(c.touch) // want "R-RES-GO-5"
}

func (c *Client) Hystrix(command string) error {
	return hystrix.Do(command, c.touch, nil) // want "R-RES-GO-5"
}

func (c *Client) CheckedTooLate() error {
	var resp *http.Response
	err := c.simple.Run(func() (err error) { // want "R-RES-GO-5"
		resp, err = c.hc.Head(c.base)
		return err
	})
	if err == nil && resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return err
}

func (c *Client) Resty() (any, error) {
	return c.cb.Execute(func() (any, error) { return c.rest.R().Get(c.base) }) // want "R-RES-GO-5"
}

func (c *Client) GeneratedParser(ctx context.Context, id string) (any, error) {
	return c.cb.Execute(func() (any, error) { return c.api.GetInvoiceWithResponse(ctx, id) }) // want "R-RES-GO-5"
}

func (c *Client) RuntimeDropsResponse(ctx context.Context) error {
	return resilience.Do(ctx, c.policy, func(context.Context) error { return c.touch() }) // want "R-RES-GO-5"
}

func (c *Client) Checked() error {
	return c.simple.Run(func() error {
		resp, err := c.hc.Head(c.base)
		if err == nil && resp.StatusCode >= http.StatusInternalServerError {
			return errors.New(resp.Status)
		}
		return err
	})
}

func (c *Client) RestyChecked() error {
	return c.simple.Run(func() error {
		resp, err := c.rest.R().Get(c.base)
		if err == nil && !resp.IsSuccess() {
			return errors.New("request failed")
		}
		return err
	})
}

func (c *Client) GeneratedChecked(ctx context.Context, id string) error {
	return c.simple.Run(func() error {
		resp, err := c.api.GetInvoiceWithResponse(ctx, id)
		if err == nil && resp.StatusCode() >= http.StatusInternalServerError {
			return errors.New("billing failed")
		}
		return err
	})
}

// The field is filled only for a 200.
func (c *Client) GeneratedBodyChecked(ctx context.Context, id string) error {
	return c.simple.Run(func() error {
		resp, err := c.api.GetInvoiceWithResponse(ctx, id)
		if err == nil && resp.JSON200 == nil {
			return errors.New("no invoice")
		}
		return err
	})
}

// This generator's clients return an error for every status from 300.
func (c *Client) StatusIsError(ctx context.Context, users *identityapi.UsersAPIService, id string) error {
	return c.simple.Run(func() error {
		_, _, err := users.GetUser(ctx, id).Execute()
		return err
	})
}

func (c *Client) RPC(ctx context.Context, stock stockpb.StockClient, in *stockpb.GetItemRequest) (any, error) {
	return c.cb.Execute(func() (any, error) { return stock.GetItem(ctx, in) })
}

func (c *Client) UnknownCheck(check func(*http.Response) error) error {
	return c.simple.Run(func() error {
		resp, err := c.hc.Head(c.base)
		if err != nil {
			return err
		}
		return check(resp)
	})
}

func (c *Client) NoBreaker() error { return retry.Do(c.touch) }

func (c *Client) RuntimeReturnsResponse(ctx context.Context) (*http.Response, error) {
	return resilience.Call(ctx, c.policy, func(context.Context) (*http.Response, error) { return c.hc.Get(c.base) })
}

func (c *Client) RuntimeReturnsGenerated(ctx context.Context, id string) (*billingapi.GetInvoiceResponse, error) {
	return resilience.CallIdempotent(ctx, c.policy, func(ctx context.Context) (*billingapi.GetInvoiceResponse, error) {
		return c.api.GetInvoiceWithResponse(ctx, id)
	})
}

func (c *Client) RuntimeCheckStatus(ctx context.Context) error {
	return resilience.Do(ctx, c.policy, func(context.Context) error {
		resp, err := c.hc.Head(c.base)
		if err != nil {
			return err
		}
		return resilience.CheckStatus(resp)
	})
}
