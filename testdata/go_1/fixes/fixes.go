// The timeout's context is passed only where enforcing the timeout is the sole effect.

package fixes

import (
	"context"
	"net/http"
	"time"

	"github.com/reslint/reslint/runtime/resilience"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	"example.com/fixtures/gen/billingapi"
)

type Bank struct {
	api    *billingapi.Client
	client *http.Client
	policy *resilience.Policy
}

func (b *Bank) Named(ctx context.Context, id string) (*http.Response, error) {
	return resilience.Call(ctx, b.policy, func(call context.Context) (*http.Response, error) {
		return b.api.GetInvoice(ctx, id) // want "R-RES-GO-1"
	})
}

func (b *Bank) Unnamed(ctx context.Context, id string) (*http.Response, error) {
	return resilience.Call(ctx, b.policy, func(context.Context) (*http.Response, error) {
		return b.api.GetInvoice(ctx, id) // want "R-RES-GO-1"
	})
}

func (b *Bank) NoContext(url string) (*http.Response, error) {
	return resilience.Call(context.Background(), b.policy, func(ctx context.Context) (*http.Response, error) {
		req, err := http.NewRequest(http.MethodGet, url, nil)
		if err != nil {
			return nil, err
		}
		return b.client.Do(req) // want "R-RES-GO-1"
	})
}

func Unary(r *http.Request, client healthpb.HealthClient, timeout time.Duration) (*healthpb.HealthCheckResponse, error) {
	_, cancel := context.WithTimeout(r.Context(), max(timeout, time.Second))
	defer cancel()
	return client.Check(r.Context(), &healthpb.HealthCheckRequest{}) // want "R-RES-GO-1"
}

// The stream outlives the deferred cancel.
func Stream(ctx context.Context, client healthpb.HealthClient) (healthpb.Health_WatchClient, error) {
	_, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return client.Watch(ctx, &healthpb.HealthCheckRequest{}) // want "R-RES-GO-1"
}

func (b *Bank) OnlyUse(ctx context.Context, id string) (*http.Response, error) {
	detached := context.WithoutCancel(ctx)
	return resilience.Call(ctx, b.policy, func(ctx context.Context) (*http.Response, error) {
		return b.api.GetInvoice(detached, id) // want "R-RES-GO-1"
	})
}
