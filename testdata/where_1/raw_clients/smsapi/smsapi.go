// A package marked as a raw client owes nothing.

// Package smsapi speaks the provider's protocol.
//
//reslint:client
package smsapi

import (
	"context"
	"net/http"
	"strings"
)

type Client struct{ Base string }

func (c *Client) Send(ctx context.Context, text string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.Base+"/messages", strings.NewReader(text))
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (c *Client) Host() string { return c.Base }
