// Library clients that own a pool, made per call.

package transports

import (
	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/reslint/reslint/runtime/resilience"
)

func (a *Archive) Resty() error {
	client := resty.New() // want "R-RES-ISO-1"
	_, err := client.R().Get(a.base)
	return err
}

func (a *Archive) RestyOnSharedClient() error {
	_, err := resty.NewWithClient(pooled).R().Get(a.base)
	return err
}

func (a *Archive) RestyRequest(client *resty.Client) error {
	_, err := client.R().Get(a.base)
	return err
}

func (a *Archive) Retryable() error {
	client := retryablehttp.NewClient() // want "R-RES-ISO-1"
	return drain(client.Get(a.base))
}

func (a *Archive) Runtime(cfg resilience.Config) error {
	hc := resilience.NewHTTPClient(cfg) // want "R-RES-ISO-1"
	return drain(hc.Get(a.base))
}
