// Some defaults have no delay, and a later base delay keeps the growth.
package librarydefaults

import (
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/hashicorp/go-retryablehttp"
)

func FailsafeHTTP(url string) (*http.Response, error) {
	client := http.Client{Transport: failsafehttp.NewRoundTripper(nil, failsafehttp.NewRetryPolicyBuilder().Build())}
	return client.Get(url) // want `no delay`
}

func RetryableLiteral(url string) (*http.Response, error) {
	client := &retryablehttp.Client{RetryMax: 2, Backoff: retryablehttp.DefaultBackoff}
	return client.Get(url) // want `no delay`
}

func DelayAfterBackoff(url string) (*http.Response, error) {
	policy := retrypolicy.NewBuilder[*http.Response]().WithBackoff(time.Second, time.Minute).WithDelay(2 * time.Second).Build()
	return failsafe.With(policy).Get(func() (*http.Response, error) { return http.Get(url) })
}
