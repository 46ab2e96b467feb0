// The tests on a status that do and do not make errors of 4xx answers.

package statuses

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/go-resty/resty/v2"
	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/gen/billingapi"
)

type Client struct {
	base string
	hc   *http.Client
	rest *resty.Client
	api  *billingapi.ClientWithResponses
}

func (c *Client) AtLeast400() error {
	return retry.Do(func() error { // want "R-RES-RE-X2"
		resp, err := c.hc.Head(c.base)
		if err == nil && resp.StatusCode >= 400 {
			return errors.New(resp.Status)
		}
		return err
	})
}

func (c *Client) Not2xx() error {
	return retry.Do(func() error { // want "R-RES-RE-X2"
		resp, err := c.hc.Head(c.base)
		if err == nil && resp.StatusCode/100 != 2 {
			return errors.New(resp.Status)
		}
		return err
	})
}

func (c *Client) SwitchDefault() error {
	return retry.Do(func() error { // want "R-RES-RE-X2"
		resp, err := c.hc.Head(c.base)
		if err != nil {
			return err
		}
		switch resp.StatusCode {
		case http.StatusOK, http.StatusNoContent:
			return nil
		default:
			return fmt.Errorf("status %d", resp.StatusCode)
		}
	})
}

func (c *Client) RestyIsError() error {
	return retry.Do(func() error { // want "R-RES-RE-X2"
		resp, err := c.rest.R().Get(c.base)
		if err == nil && resp.IsError() {
			return errors.New(resp.Status())
		}
		return err
	})
}

func (c *Client) Generated(ctx context.Context, id string) error {
	return retry.Do(func() error { // want "R-RES-RE-X2"
		resp, err := c.api.GetInvoiceWithResponse(ctx, id)
		if err == nil && resp.StatusCode() != http.StatusOK {
			return errors.New(resp.Status())
		}
		return err
	})
}

func (c *Client) CheckStatus() error {
	return retry.Do(func() error { // want "R-RES-RE-X2"
		resp, err := c.hc.Head(c.base)
		if err != nil {
			return err
		}
		return resilience.CheckStatus(resp)
	})
}

func (c *Client) OnlyWorthRepeating() error {
	return retry.Do(func() error {
		resp, err := c.hc.Head(c.base)
		if err != nil {
			return err
		}
		if code := resp.StatusCode; code > 499 || code == http.StatusRequestTimeout || code == http.StatusTooManyRequests {
			return errors.New(resp.Status)
		}
		return nil
	})
}

func (c *Client) ClientErrorsPermanent() error {
	return retry.Do(func() error {
		resp, err := c.hc.Head(c.base)
		switch {
		case err != nil:
			return err
		case resp.StatusCode >= 500, resp.StatusCode == 429:
			return errors.New(resp.Status)
		case resp.StatusCode >= 400:
			return retry.Unrecoverable(errors.New(resp.Status))
		}
		return nil
	})
}

func (c *Client) CheckedAfterwards() error {
	resp, err := retry.DoWithData(func() (*http.Response, error) { return c.hc.Head(c.base) })
	if err == nil && resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return err
}

func (c *Client) LoopUntil200(attempts int) error {
	for range attempts { // want "R-RES-RE-X2"
		resp, err := c.hc.Head(c.base)
		if err == nil && resp.StatusCode == http.StatusOK {
			return nil
		}
	}
	return errors.New("gave up")
}

func (c *Client) LoopLeavesOn4xx(attempts int) error {
	for range attempts {
		resp, err := c.hc.Head(c.base)
		if err != nil || resp.StatusCode >= 500 {
			continue
		}
		if resp.StatusCode != http.StatusOK {
			return errors.New(resp.Status)
		}
		return nil
	}
	return errors.New("gave up")
}
