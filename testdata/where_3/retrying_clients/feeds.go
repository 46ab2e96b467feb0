// Clients that retry by themselves.

package feeds

import (
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
)

func Stubborn(u string) (*http.Response, error) {
	client := retryablehttp.NewClient()
	client.RetryMax = 10
	return client.Get(u) // want "R-RES-WHERE-3"
}

func Brief(u string) (*http.Response, error) {
	client := retryablehttp.NewClient()
	client.RetryMax = 2
	client.RetryWaitMax = 2 * time.Second
	return client.Get(u)
}

func RestyStubborn(u string) (*resty.Response, error) {
	return resty.New().SetRetryCount(20).R().Get(u) // want "R-RES-WHERE-3"
}

func RestyConfigured(u string, retries int) (*resty.Response, error) {
	return resty.New().SetRetryCount(retries).R().Get(u)
}

func RestyOnce(u string) (*resty.Response, error) { return resty.New().R().Get(u) }
