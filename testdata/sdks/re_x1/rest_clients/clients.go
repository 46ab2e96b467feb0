// resty v3 retries a POST only on opt-in, and req always.
package restclients

import (
	"context"
	"time"

	"github.com/imroc/req/v3"
	"resty.dev/v3"
)

func RestyDefault(url string) error {
	_, err := resty.New().SetRetryCount(2).R().Post(url)
	return err
}

func RestyGet(url string) error {
	_, err := resty.New().SetRetryCount(2).SetTimeout(time.Second).SetCircuitBreaker(resty.NewCircuitBreakerCount(3, 1, time.Minute)).R().Get(url)
	return err
}

func RestyOptIn(url string) error {
	_, err := resty.New().SetRetryCount(2).SetRetryAllowNonIdempotent(true).R().Post(url) // want `through a retrying client`
	return err
}

func RestyRequestOptIn(client *resty.Client, url string) error {
	_, err := client.R().SetRetryCount(2).SetRetryAllowNonIdempotent(true).Post(url) // want `through a retrying client`
	return err
}

func Req(url string) error {
	_, err := req.C().SetCommonRetryCount(2).R().Post(url) // want `through a retrying client`
	return err
}

func ReqBuilder(ctx context.Context, url, key string) error {
	return req.C().SetCommonRetryCount(2).SetCommonRetryBackoffInterval(time.Second, time.Minute).Post(url).SetHeader("Idempotency-Key", key).Do(ctx).Err
}
