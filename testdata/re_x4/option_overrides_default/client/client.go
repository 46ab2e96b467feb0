// Package client retries twice, unless an option says otherwise.
package client

import "net/http"

type Client struct{ retryCount int }

type Option func(*Client)

func WithRetries(count int) Option { return func(c *Client) { c.retryCount = count } }

func New(options ...Option) *Client {
	c := &Client{retryCount: 2}
	for _, option := range options {
		option(c)
	}
	return c
}

func (c *Client) Get(url string) (response *http.Response, err error) {
	for attempt := 0; attempt <= c.retryCount; attempt++ {
		if response, err = http.Get(url); err == nil {
			break
		}
	}
	return response, err
}
