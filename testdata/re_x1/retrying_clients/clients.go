// A POST sent through a client that retries by itself.

package retryingclients

import (
	"net/http"
	"net/url"

	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/go-resty/resty/v2"
	"github.com/google/uuid"
	"github.com/hashicorp/go-retryablehttp"
)

func Retryable(client *retryablehttp.Client, target string, body []byte) (*http.Response, error) {
	return client.Post(target, "application/json", body) // want "R-RES-RE-X1"
}

func RetryablePackage(target string, form url.Values) (*http.Response, error) {
	return retryablehttp.PostForm(target, form) // want "R-RES-RE-X1"
}

func RetryableRead(client *retryablehttp.Client, target string) (*http.Response, error) {
	return client.Get(target)
}

func RetryableRequest(client *retryablehttp.Client, target string, body []byte) (*http.Response, error) {
	req, _ := retryablehttp.NewRequest(http.MethodPost, target, body)
	return client.Do(req) // want "R-RES-RE-X1"
}

// The client repeats one request, so the key is made once.
func RetryableKeyed(client *retryablehttp.Client, target string, body []byte) (*http.Response, error) {
	req, _ := retryablehttp.NewRequest(http.MethodPost, target, body)
	req.Header.Set("Idempotency-Key", uuid.NewString())
	return client.Do(req)
}

func RetryableSwitchedOff(target string, body []byte) (*http.Response, error) {
	client := retryablehttp.NewClient()
	client.RetryMax = 0
	return client.Post(target, "application/json", body)
}

type Clients struct {
	standard *http.Client
	failsafe *http.Client
	own      *http.Client
	plain    *http.Client
	rest     *resty.Client
	restOnce *resty.Client
}

type repeating struct {
	next     http.RoundTripper
	attempts int
}

func (t repeating) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	for range t.attempts {
		if resp, err = t.next.RoundTrip(req); err == nil {
			break
		}
	}
	return resp, err
}

func New(retries int) *Clients {
	return &Clients{
		standard: retryablehttp.NewClient().StandardClient(),
		failsafe: &http.Client{Transport: failsafehttp.NewRoundTripper(nil, failsafehttp.NewRetryPolicyBuilder().Build())},
		own:      &http.Client{Transport: repeating{next: http.DefaultTransport, attempts: retries}},
		plain:    &http.Client{},
		rest:     resty.New().SetRetryCount(retries),
		restOnce: resty.New(),
	}
}

func (c *Clients) Standard(target string) (*http.Response, error) {
	return c.standard.Post(target, "", nil) // want "R-RES-RE-X1"
}

func (c *Clients) Failsafe(target string) (*http.Response, error) {
	return c.failsafe.Post(target, "", nil) // want "R-RES-RE-X1"
}

func (c *Clients) OwnTransport(target string) (*http.Response, error) {
	return c.own.Post(target, "", nil) // want "R-RES-RE-X1"
}

func (c *Clients) OwnTransportRead(target string) (*http.Response, error) { return c.own.Get(target) }

func (c *Clients) Plain(target string) (*http.Response, error) { return c.plain.Post(target, "", nil) }

func (c *Clients) Resty(target string) (*resty.Response, error) {
	return c.rest.R().Execute(resty.MethodPost, target) // want "R-RES-RE-X1"
}

func (c *Clients) RestyKeyed(target string) (*resty.Response, error) {
	return c.rest.R().SetHeader("Idempotency-Key", uuid.NewString()).Post(target)
}

func (c *Clients) RestyPut(target string) (*resty.Response, error) { return c.rest.R().Put(target) }

func (c *Clients) RestyNoRetry(target string) (*resty.Response, error) {
	return c.restOnce.R().Post(target)
}
