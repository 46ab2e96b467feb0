// A raw client is no adapter.

// Package rawclient speaks the partner's protocol.
//
//reslint:client
package rawclient

import "net/http"

type Client struct{ hc *http.Client }

func New() *Client { return &Client{hc: &http.Client{}} }

func (c *Client) Fetch(target string) (*http.Response, error) { return c.hc.Get(target) }
