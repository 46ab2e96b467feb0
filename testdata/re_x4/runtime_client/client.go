// The retry of the runtime's client repeats a GET, and not a POST with no key.
package runtimeclient

import (
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/reslint/reslint/runtime/resilience"
)

type Client struct{ http *http.Client }

func NewClient(config resilience.Config, policy *resilience.Policy) *Client {
	return &Client{resilience.NewHTTPClient(config, resilience.WithPolicy(policy))}
}

func (c *Client) Get(url string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return c.http.Get(url) }) // want `already retries`
}

func (c *Client) Post(url string) (*http.Response, error) {
	return retry.DoWithData(func() (*http.Response, error) { return c.http.PostForm(url, nil) })
}
