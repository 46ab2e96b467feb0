// Retries around calls that already retry, and retries that only stand side by side.

package nested

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/failsafe-go/failsafe-go/failsafegrpc"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/reslint/reslint/runtime/resilience"
	"google.golang.org/grpc"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
)

type Client struct {
	base     string
	plain    *http.Client
	standard *http.Client
	failsafe *http.Client
	rest     *resty.Client
	restOnce *resty.Client
	rpc      healthpb.HealthClient
	policy   *resilience.Policy
}

func New(base string, policy *resilience.Policy) (*Client, error) {
	conn, err := grpc.NewClient(base, grpc.WithUnaryInterceptor(failsafegrpc.NewUnaryClientInterceptor[any](failsafegrpc.NewRetryPolicyBuilder[any]().Build())))
	if err != nil {
		return nil, err
	}
	return &Client{
		base:     base,
		plain:    &http.Client{},
		standard: retryablehttp.NewClient().StandardClient(),
		failsafe: &http.Client{Transport: failsafehttp.NewRoundTripper(nil, failsafehttp.NewRetryPolicyBuilder().Build())},
		rest:     resty.New().SetRetryCount(2),
		restOnce: resty.New(),
		rpc:      healthpb.NewHealthClient(conn),
		policy:   policy,
	}, nil
}

func (c *Client) once() error {
	_, err := c.plain.Head(c.base)
	return err
}

func (c *Client) thrice() error { return retry.Do(c.once, retry.Attempts(3)) }

func (c *Client) Product() error {
	return retry.Do(c.thrice, retry.Attempts(4)) // want `\b12\b.*R-RES-RE-X4`
}

func (c *Client) Inline() error {
	return backoff.Retry(func() error { // want "R-RES-RE-X4"
		return retry.Do(c.once)
	}, backoff.NewExponentialBackOff())
}

func (c *Client) Loop() (err error) {
	for range 5 { // want `\b15\b.*R-RES-RE-X4`
		if err = c.thrice(); err == nil {
			break
		}
	}
	return err
}

func (c *Client) Retryable() (*http.Response, error) {
	client := retryablehttp.NewClient()
	return retry.DoWithData(func() (*http.Response, error) { return client.Get(c.base) }, retry.Attempts(4)) // want `\b20\b.*R-RES-RE-X4`
}

func (c *Client) RetryableSwitchedOff() (*http.Response, error) {
	client := retryablehttp.NewClient()
	client.RetryMax = 0
	return retry.DoWithData(func() (*http.Response, error) { return client.Get(c.base) })
}

func (c *Client) StandardClient() (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return c.standard.Get(c.base) }) // want "R-RES-RE-X4"
}

func (c *Client) Transport() (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return c.failsafe.Get(c.base) }) // want "R-RES-RE-X4"
}

func (c *Client) Interceptor(ctx context.Context) error {
	return retry.Do(func() error { // want "R-RES-RE-X4"
		_, err := c.rpc.Check(ctx, &healthpb.HealthCheckRequest{})
		return err
	})
}

func (c *Client) Resty() (*resty.Response, error) {
	return retry.DoWithData(func() (*resty.Response, error) { return c.rest.R().Get(c.base) }, retry.Attempts(3)) // want `\b9\b.*R-RES-RE-X4`
}

func (c *Client) RestyNoRetry() (*resty.Response, error) {
	return retry.DoWithData(func() (*resty.Response, error) { return c.restOnce.R().Get(c.base) })
}

func (c *Client) RuntimeOutside(ctx context.Context) error {
	return resilience.DoIdempotent(ctx, c.policy, func(context.Context) error { return c.thrice() }) // want "R-RES-RE-X4"
}

func (c *Client) RuntimeInside(ctx context.Context) error {
	return retry.Do(func() error { // want "R-RES-RE-X4"
		return resilience.DoIdempotent(ctx, c.policy, func(context.Context) error { return c.once() })
	})
}

func (c *Client) RuntimeOneAttemptInside(ctx context.Context) error {
	return retry.Do(func() error {
		return resilience.Do(ctx, c.policy, func(context.Context) error { return c.once() })
	})
}

func (c *Client) InnerSingleAttempt() error {
	return retry.Do(func() error { return retry.Do(c.once, retry.Attempts(1)) })
}

func (c *Client) InSequence() error {
	if err := c.thrice(); err != nil {
		return err
	}
	return retry.Do(c.once)
}

func (c *Client) PerItem(paths []string) {
	for _, path := range paths {
		if _, err := c.standard.Head(c.base + path); err != nil {
			slog.Warn("skipped", "path", path)
			continue
		}
		slog.Debug("present", "path", path)
	}
}
