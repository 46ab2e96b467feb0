// hystrix selects its circuit by name.

package billing

import (
	"context"
	"net/http"

	"github.com/afex/hystrix-go/hystrix"
	kitbreaker "github.com/go-kit/kit/circuitbreaker"
	"github.com/go-kit/kit/endpoint"
)

const command = "billing"

func Configure(cfg hystrix.CommandConfig) { hystrix.ConfigureCommand(command, cfg) }

func Do(fn func() error) error {
	return hystrix.Do("billing", fn, nil) // want "R-RES-OAS-X2"
}

func DoC(ctx context.Context, fn func(context.Context) error) error {
	return hystrix.DoC(ctx, command, fn, nil) // want "R-RES-OAS-X2"
}

func Go(fn func() error) chan error {
	return hystrix.Go(command, fn, nil) // want "R-RES-OAS-X2"
}

func GoKit(next endpoint.Endpoint) endpoint.Endpoint {
	return kitbreaker.Hystrix("billing")(next) // want "R-RES-OAS-X2"
}

func PerHost(req *http.Request, fn func() error) error { return hystrix.Do(req.Host, fn, nil) }
