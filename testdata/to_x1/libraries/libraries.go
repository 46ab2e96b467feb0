// Library clients have no deadline until they are given one.

package libraries

import (
	"context"
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/failsafe-go/failsafe-go/timeout"
	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/reslint/reslint/runtime/resilience"
	"github.com/sony/gobreaker/v2"
)

func Resty(target string) (*resty.Response, error) {
	return resty.New().R().Get(target) // want "R-RES-TO-X1"
}

func RestyRetryWait(target string, wait time.Duration) (*resty.Response, error) {
	client := resty.New().SetRetryCount(2).SetRetryMaxWaitTime(wait)
	return client.R().Get(target) // want "R-RES-TO-X1"
}

func RestyTimeout(target string, limit time.Duration) (*resty.Response, error) {
	return resty.New().SetTimeout(limit).R().Get(target)
}

func RestyTimeoutSetLater(target string, limit time.Duration) (*resty.Response, error) {
	client := resty.New()
	client.SetTimeout(limit)
	return client.R().Get(target)
}

func RestyContext(ctx context.Context, target string) (*resty.Response, error) {
	return resty.New().R().SetContext(ctx).Get(target)
}

func RestyOnClientHandedIn(hc *http.Client, target string) (*resty.Response, error) {
	return resty.NewWithClient(hc).R().Get(target)
}

func Retryable(target string, wait time.Duration) (*http.Response, error) {
	client := retryablehttp.NewClient()
	client.RetryWaitMax = wait
	return client.Get(target) // want "R-RES-TO-X1"
}

func RetryableTimeout(target string, limit time.Duration) (*http.Response, error) {
	client := retryablehttp.NewClient()
	client.HTTPClient.Timeout = limit
	return client.Get(target)
}

func RetryableContext(ctx context.Context, target string) (*http.Response, error) {
	req, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	if err != nil {
		return nil, err
	}
	return retryablehttp.NewClient().Do(req)
}

func TimeoutInTransport(target string, limit time.Duration) (*http.Response, error) {
	hc := &http.Client{Transport: failsafehttp.NewRoundTripper(nil, timeout.New[*http.Response](limit))}
	return hc.Get(target)
}

func RuntimeClient(cfg resilience.Config, target string) (*http.Response, error) {
	return resilience.NewHTTPClient(cfg).Get(target)
}

func RuntimePolicy(p *resilience.Policy, target string) (*http.Response, error) {
	return resilience.Call(context.Background(), p, func(ctx context.Context) (*http.Response, error) {
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
		return http.DefaultClient.Do(req)
	})
}

// A breaker's Timeout is the time it stays open.
var cb = gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: "rates", Timeout: time.Minute})

func UnderBreaker(target string) (*http.Response, error) {
	return cb.Execute(func() (*http.Response, error) {
		return http.Get(target) // want "R-RES-TO-X1"
	})
}
