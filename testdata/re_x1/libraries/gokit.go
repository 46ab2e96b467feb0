// go-kit's balancer retry around a POST endpoint and a GET endpoint.

package libraries

import (
	"context"
	"net/http"
	"net/url"

	"github.com/go-kit/kit/endpoint"
	"github.com/go-kit/kit/sd"
	"github.com/go-kit/kit/sd/lb"
	kithttp "github.com/go-kit/kit/transport/http"
)

func ignoreResponse(context.Context, *http.Response) (any, error) { return struct{}{}, nil }

func (c *Client) KitPost(target *url.URL) endpoint.Endpoint {
	create := kithttp.NewClient(http.MethodPost, target, kithttp.EncodeJSONRequest, ignoreResponse).Endpoint()
	return lb.Retry(c.attempts, c.wait, lb.NewRoundRobin(sd.FixedEndpointer{create})) // want "R-RES-RE-X1"
}

func (c *Client) KitGet(target *url.URL) endpoint.Endpoint {
	read := kithttp.NewClient(http.MethodGet, target, kithttp.EncodeJSONRequest, ignoreResponse).Endpoint()
	return lb.Retry(c.attempts, c.wait, lb.NewRoundRobin(sd.FixedEndpointer{read}))
}
