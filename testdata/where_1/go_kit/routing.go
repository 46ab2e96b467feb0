// go-kit's hystrix middleware supplies all three layers to an endpoint.

package routing

import (
	"context"
	"net/http"
	"net/url"

	kitbreaker "github.com/go-kit/kit/circuitbreaker"
	"github.com/go-kit/kit/endpoint"
	kithttp "github.com/go-kit/kit/transport/http"

	"example.com/fixtures/gen/billingapi"
)

type Proxy struct{ fetch, send endpoint.Endpoint }

func New(target *url.URL, dec kithttp.DecodeResponseFunc, api *billingapi.ClientWithResponses) Proxy {
	fetch := kithttp.NewClient(http.MethodGet, target, kithttp.EncodeJSONRequest, dec).Endpoint()
	fetch = kitbreaker.Hystrix("routing")(fetch)
	send := kitbreaker.Hystrix("routing")(func(ctx context.Context, id any) (any, error) {
		return api.SendInvoiceWithResponse(ctx, id.(string))
	})
	return Proxy{fetch: fetch, send: send}
}

func (p Proxy) Routes(ctx context.Context, from string) (any, error) { return p.fetch(ctx, from) }

func (p Proxy) Bill(ctx context.Context, id string) (any, error) { return p.send(ctx, id) }
