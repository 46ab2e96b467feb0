// A raw client is not an adapter.

package smsapi

import (
	"net/http"
	"strings"
)

//reslint:client
type Client struct{ base string }

func (c Client) Send(text string) (*http.Response, error) {
	return http.Post(c.base+"/messages", "text/plain", strings.NewReader(text))
}
