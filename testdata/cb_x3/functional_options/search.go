// An option configures the client that it receives, and does not keep it.

package search

import (
	"context"
	"net/http"

	"golang.org/x/time/rate"
)

type Client struct {
	limiter *rate.Limiter
	baseURL string
}

type Option interface{ apply(*Client) }

func NewClient(limit rate.Limit, options ...Option) *Client {
	client := &Client{limiter: rate.NewLimiter(limit, 1)}
	for _, option := range options {
		option.apply(client)
	}
	return client
}

func (c *Client) Search(ctx context.Context) (*http.Response, error) {
	if err := c.limiter.Wait(ctx); err != nil {
		return nil, err
	}
	return http.Get(c.baseURL)
}

func SearchOnce(ctx context.Context, limit rate.Limit) (*http.Response, error) {
	return NewClient(limit).Search(ctx) // want "R-RES-CB-X3"
}

type Service struct{ client *Client }

func NewService(limit rate.Limit) *Service { return &Service{NewClient(limit)} }
