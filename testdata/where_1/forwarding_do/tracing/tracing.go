package tracing

import (
	"net/http"
)

type Client struct{ Next *http.Client }

func (c *Client) Do(req *http.Request) (*http.Response, error) {
	req.Header.Set("X-Origin", "pager")
	return c.Next.Do(req)
}

// SigningClient does more than forward, so it is an adapter.
type SigningClient struct{ Next *http.Client }

func (c *SigningClient) Do(req *http.Request) (*http.Response, error) {
	signRequest(req)
	return c.Next.Do(req) // want "R-RES-WHERE-1"
}

func signRequest(req *http.Request) { req.Header.Set("X-Signature", req.URL.Path) }
