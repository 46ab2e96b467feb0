// A gobreaker v1 breaker behind go-kit middleware, built per call and per endpoint.

package libraries

import (
	"context"

	kitbreaker "github.com/go-kit/kit/circuitbreaker"
	"github.com/go-kit/kit/endpoint"
	"github.com/go-kit/kit/sd"
	"github.com/sony/gobreaker"
)

func Invoke(ctx context.Context, st gobreaker.Settings, next endpoint.Endpoint, req any) (any, error) {
	cb := gobreaker.NewCircuitBreaker(st) // want "R-RES-CB-X3"
	return kitbreaker.Gobreaker(cb)(next)(ctx, req)
}

func Endpoints(st gobreaker.Settings, instances []endpoint.Endpoint) sd.FixedEndpointer {
	var guarded sd.FixedEndpointer
	for _, e := range instances {
		guarded = append(guarded, kitbreaker.Gobreaker(gobreaker.NewCircuitBreaker(st))(e))
	}
	return guarded
}
