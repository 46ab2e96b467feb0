// A retry passes its caller's context on unchanged, so either name will do.

package callbacks

import (
	"context"

	"github.com/sethvargo/go-retry"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
)

func (c *Client) Retried(ctx context.Context) error {
	return retry.Exponential(ctx, c.limit, func(context.Context) error {
		_, err := c.rpc.Check(ctx, &healthpb.HealthCheckRequest{})
		return retry.RetryableError(err)
	})
}
