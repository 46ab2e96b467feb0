package partner

import (
	"context"
	"example.com/fixtures/gen/identityapi"
	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	gobreaker1 "github.com/sony/gobreaker"
	"net/http"
	"net/http/httputil"
	"time"
)

type Client struct {
	base string
	hc   *http.Client
	d    time.Duration
}

func (c *Client) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, c.d)
}

func (c *Client) Helper(ctx context.Context) (*http.Response, error) {
	ctx, cancel := c.limit(ctx)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
	if err != nil {
		return nil, err
	}
	return c.hc.Do(req) // want "R-RES-GO-6"
}

func (c *Client) Conditional(ctx context.Context) (*http.Response, error) {
	if c.d > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.d)
		defer cancel()
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
	if err != nil {
		return nil, err
	}
	return c.hc.Do(req) // want "R-RES-GO-6"
}

func (c *Client) ReturnsCancel(ctx context.Context) (*http.Response, context.CancelFunc, error) {
	ctx, cancel := context.WithTimeout(ctx, c.d)
	req, _ := http.NewRequestWithContext(ctx, "GET", c.base, nil)
	resp, err := c.hc.Do(req)
	return resp, cancel, err
}

func (c *Client) Dumped(ctx context.Context) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, c.d)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
	if err != nil {
		return nil, err
	}
	resp, err := c.hc.Do(req)
	if err != nil {
		return nil, err
	}
	_, err = httputil.DumpResponse(resp, true)
	return resp, err
}

func (c *Client) Resty(ctx context.Context, r *resty.Client) (*resty.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, c.d)
	defer cancel()
	return r.R().SetContext(ctx).Get("/")
}

func (c *Client) Retryable(ctx context.Context, r *retryablehttp.Client) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, c.d)
	defer cancel()
	req, err := retryablehttp.NewRequestWithContext(ctx, "GET", c.base, nil)
	if err != nil {
		return nil, err
	}
	return r.Do(req) // want "R-RES-GO-6"
}

func (c *Client) Generator(ctx context.Context, api *identityapi.APIClient) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, c.d)
	defer cancel()
	_, resp, err := api.UsersAPI.GetUser(ctx, "1").Execute()
	return resp, err
}

func (c *Client) Any(ctx context.Context, cb *gobreaker1.CircuitBreaker) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, c.d)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+"/v1/items", nil)
	if err != nil {
		return nil, err
	}
	v, err := cb.Execute(func() (any, error) { return c.hc.Do(req) })
	if err != nil {
		return nil, err
	}
	return v.(*http.Response), nil // want "R-RES-GO-6"
}
