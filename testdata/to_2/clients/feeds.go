// Compile-time timeouts on HTTP clients and their transports.

package feeds

import (
	"cmp"
	"net"
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"

	"example.com/fixtures/gen/billingapi"
)

const patience = 2 * 5 * time.Second

var slow = time.Minute

var shared = &http.Client{Timeout: 10 * time.Second} // want "R-RES-TO-2"

func Shared(u string) (*http.Response, error) { return shared.Get(u) }

func Constant() *http.Client {
	return &http.Client{
		Transport: http.DefaultTransport,
		Timeout:   patience, // want "R-RES-TO-2"
	}
}

func Assigned(u string) (*http.Response, error) {
	var client http.Client
	client.Timeout = slow // want "R-RES-TO-2"
	return client.Get(u)
}

func Dial(total time.Duration) *http.Client {
	dialer := &net.Dialer{Timeout: time.Second} // want "R-RES-TO-2"
	return &http.Client{Timeout: total, Transport: &http.Transport{DialContext: dialer.DialContext}}
}

func ResponseHeader(total time.Duration) *http.Client {
	return &http.Client{Timeout: total, Transport: &http.Transport{
		MaxIdleConns:          100,
		IdleConnTimeout:       90 * time.Second,
		ResponseHeaderTimeout: 5 * time.Second, // want "R-RES-TO-2"
	}}
}

func Resty() *resty.Client {
	return resty.New().
		SetRetryWaitTime(time.Second).
		SetTimeout(5 * time.Second) // want "R-RES-TO-2"
}

func Retryable() *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.RetryWaitMax = time.Second
	client.HTTPClient.Timeout = 5 * time.Second // want "R-RES-TO-2"
	return client
}

func Generated(base string) (*billingapi.Client, error) {
	return billingapi.NewClient(base, billingapi.WithHTTPClient(&http.Client{Timeout: 3 * time.Second})) // want "R-RES-TO-2"
}

func Zero() *http.Client { return &http.Client{Timeout: 0} }

func Seconds(n int) *http.Client { return &http.Client{Timeout: time.Duration(n) * time.Second} }

func Or(limit time.Duration) *http.Client { return &http.Client{Timeout: cmp.Or(limit, patience)} }

func IfUnset(limit time.Duration) *http.Client {
	if limit <= 0 {
		limit = patience
	}
	return &http.Client{Timeout: limit}
}

func KeepAlive(connect time.Duration) *http.Transport {
	return &http.Transport{DialContext: (&net.Dialer{Timeout: connect, KeepAlive: 30 * time.Second}).DialContext}
}
