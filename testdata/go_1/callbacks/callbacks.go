// A policy hands its callback a context, and the call does or does not use it.

package callbacks

import (
	"context"
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/failsafe-go/failsafe-go/timeout"
	"github.com/reslint/reslint/runtime/resilience"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	"example.com/fixtures/go_1/callbacks/bound"
)

type Client struct {
	base   string
	hc     *http.Client
	rpc    healthpb.HealthClient
	policy *resilience.Policy
	limit  time.Duration
}

func (c *Client) RuntimeOuter(ctx context.Context) (*http.Response, error) {
	return resilience.Call(ctx, c.policy, func(context.Context) (*http.Response, error) {
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, c.base, nil)
		return c.hc.Do(req) // want "R-RES-GO-1"
	})
}

func (c *Client) RuntimeNone(ctx context.Context) (*http.Response, error) {
	return resilience.CallIdempotent(ctx, c.policy, func(context.Context) (*http.Response, error) {
		return c.hc.Get(c.base) // want "R-RES-GO-1"
	})
}

func (c *Client) RuntimeBuiltBefore(ctx context.Context) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, c.base, nil)
	return resilience.Call(ctx, c.policy, func(context.Context) (*http.Response, error) {
		return c.hc.Do(req) // want "R-RES-GO-1"
	})
}

func (c *Client) RuntimeRebound(ctx context.Context) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, c.base, nil)
	return resilience.Call(ctx, c.policy, func(ctx context.Context) (*http.Response, error) {
		return c.hc.Do(req.WithContext(ctx))
	})
}

func (c *Client) RuntimeRPC(ctx context.Context) error {
	return resilience.Do(ctx, c.policy, func(context.Context) error {
		_, err := c.rpc.Check(context.Background(), &healthpb.HealthCheckRequest{}) // want "R-RES-GO-1"
		return err
	})
}

func (c *Client) check(ctx context.Context) error {
	_, err := c.rpc.Check(ctx, &healthpb.HealthCheckRequest{})
	return err
}

func (c *Client) RuntimeMethodValue(ctx context.Context) error {
	return resilience.DoIdempotent(ctx, c.policy, c.check)
}

func (c *Client) WrapperOuter(ctx context.Context) (*healthpb.HealthCheckResponse, error) {
	return bound.Within(ctx, c.limit, func(context.Context) (*healthpb.HealthCheckResponse, error) {
		return c.rpc.Check(ctx, &healthpb.HealthCheckRequest{}) // want "R-RES-GO-1"
	})
}

func (c *Client) WrapperOwn(ctx context.Context) (*healthpb.HealthCheckResponse, error) {
	return bound.Within(ctx, c.limit, func(attempt context.Context) (*healthpb.HealthCheckResponse, error) {
		return c.rpc.Check(attempt, &healthpb.HealthCheckRequest{})
	})
}

func (c *Client) FailsafePlainRun(ctx context.Context) error {
	return failsafe.With(timeout.New[any](c.limit)).WithContext(ctx).Run(func() error {
		_, err := c.rpc.Check(ctx, &healthpb.HealthCheckRequest{}) // want "R-RES-GO-1"
		return err
	})
}

func (c *Client) FailsafeExecution(ctx context.Context) error {
	return failsafe.With(timeout.New[any](c.limit)).WithContext(ctx).RunWithExecution(func(exec failsafe.Execution[any]) error {
		_, err := c.rpc.Check(exec.Context(), &healthpb.HealthCheckRequest{})
		return err
	})
}

func (c *Client) FailsafeWithoutTimeout(ctx context.Context) error {
	return failsafe.With(retrypolicy.NewWithDefaults[any]()).RunWithExecution(func(failsafe.Execution[any]) error {
		_, err := c.rpc.Check(ctx, &healthpb.HealthCheckRequest{})
		return err
	})
}
