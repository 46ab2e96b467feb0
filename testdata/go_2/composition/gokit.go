// go-kit's breaker middleware outside and inside the balancer's retry.

package composition

import (
	"time"

	kitbreaker "github.com/go-kit/kit/circuitbreaker"
	"github.com/go-kit/kit/endpoint"
	"github.com/go-kit/kit/sd"
	"github.com/go-kit/kit/sd/lb"
	"github.com/sony/gobreaker"
)

func BreakerOutside(cb *gobreaker.CircuitBreaker, remote endpoint.Endpoint, attempts int, limit time.Duration) endpoint.Endpoint {
	retrying := lb.Retry(attempts, limit, lb.NewRoundRobin(sd.FixedEndpointer{remote}))
	return kitbreaker.Gobreaker(cb)(retrying) // want "R-RES-GO-2"
}

func BreakerInside(cb *gobreaker.CircuitBreaker, remote endpoint.Endpoint, attempts int, limit time.Duration) endpoint.Endpoint {
	guarded := kitbreaker.Gobreaker(cb)(remote)
	return lb.Retry(attempts, limit, lb.NewRoundRobin(sd.FixedEndpointer{guarded}))
}
