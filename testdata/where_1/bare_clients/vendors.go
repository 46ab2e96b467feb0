// Every kind of client, called with no protection at all.

package vendors

import (
	"context"
	"io"
	"net/http"
	"net/url"

	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/gen/identityapi"
	"example.com/fixtures/gen/shippingapi"
)

func Get(u string) (*http.Response, error) {
	return http.Get(u) // want "R-RES-WHERE-1"
}

func Post(u string, body io.Reader) (*http.Response, error) {
	return http.Post(u, "application/json", body) // want "R-RES-WHERE-1"
}

func PostForm(u string, form url.Values) (*http.Response, error) {
	return http.PostForm(u, form) // want "R-RES-WHERE-1"
}

func Send(ctx context.Context, u string) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u, nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req) // want "R-RES-WHERE-1"
}

type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

type httpClient = http.Client

type Adapter struct {
	doer     Doer
	aliased  *httpClient
	rest     *resty.Client
	retrying *retryablehttp.Client
	billing  *billingapi.ClientWithResponses
	plain    billingapi.ClientInterface
	shipping *shippingapi.Client
	invoker  shippingapi.Invoker
	identity *identityapi.APIClient
}

func (a *Adapter) ThroughDoer(req *http.Request) (*http.Response, error) {
	return a.doer.Do(req) // want "R-RES-WHERE-1"
}

func (a *Adapter) ThroughAlias(u string) (*http.Response, error) {
	return a.aliased.Head(u) // want "R-RES-WHERE-1"
}

func (a *Adapter) MethodValue(req *http.Request) (*http.Response, error) {
	send := a.aliased.Do
	return send(req) // want "R-RES-WHERE-1"
}

func (a *Adapter) Resty(ctx context.Context, u string) error {
	_, err := a.rest.R().
		SetContext(ctx).
		SetHeader("Accept", "application/json").
		Get(u) // want "R-RES-WHERE-1"
	return err
}

func (a *Adapter) Retryable(u string) (*http.Response, error) {
	return a.retrying.Get(u) // want "R-RES-WHERE-1"
}

func (a *Adapter) OapiCodegen(ctx context.Context, id string) error {
	_, err := a.billing.GetInvoiceWithResponse(ctx, id) // want "R-RES-WHERE-1"
	return err
}

func (a *Adapter) OapiCodegenInterface(ctx context.Context, id string) (*http.Response, error) {
	return a.plain.SendInvoice(ctx, id) // want "R-RES-WHERE-1"
}

func (a *Adapter) Ogen(ctx context.Context, id string) error {
	_, err := a.shipping.GetParcel(ctx, shippingapi.GetParcelParams{ID: id}) // want "R-RES-WHERE-1"
	return err
}

func (a *Adapter) OgenInterface(ctx context.Context, id string) error {
	_, err := a.invoker.GetParcel(ctx, shippingapi.GetParcelParams{ID: id}) // want "R-RES-WHERE-1"
	return err
}

func (a *Adapter) OpenAPIGenerator(ctx context.Context, id string) error {
	request := a.identity.UsersAPI.GetUser(ctx, id)
	_, _, err := request.Execute() // want "R-RES-WHERE-1"
	return err
}

func (a *Adapter) TwoCalls(ctx context.Context, id string) error {
	if _, err := a.billing.GetInvoiceWithResponse(ctx, id); err != nil { // want "R-RES-WHERE-1"
		return err
	}
	_, err := a.billing.DeleteInvoiceWithResponse(ctx, id) // want "R-RES-WHERE-1"
	return err
}
