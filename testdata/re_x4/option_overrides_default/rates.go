// A functional option replaces the default that its constructor sets.
package rates

import (
	"net/http"

	"github.com/avast/retry-go/v4"

	"example.com/fixtures/re_x4/option_overrides_default/client"
)

var retrying, single = client.New(), client.New(client.WithRetries(0))

func Default(url string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return retrying.Get(url) }) // want `30 requests`
}

func Disabled(url string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return single.Get(url) })
}
