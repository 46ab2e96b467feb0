package prices

import (
	"net/http"

	"github.com/sony/gobreaker/v2"
)

type Client struct {
	HTTP    *http.Client
	Breaker *gobreaker.CircuitBreaker[*http.Response]
}

func (c *Client) Fetch(list string) { c.fetchList(list) }

func (c *Client) fetchList(list string) {
	switch list {
	case "retail":
		_, _ = c.Breaker.Execute(func() (*http.Response, error) { return c.HTTP.Get("https://prices.example.com/retail") })
	case "wholesale":
		_, _ = c.Breaker.Execute(func() (*http.Response, error) { return c.HTTP.Get("https://prices.example.com/wholesale") }) // want `has no bulkhead`
	}
}
