// A type marked as a raw client owes nothing.

package pushapi

import "net/http"

//reslint:client
type Client struct{ Base string }

func (c Client) Push() (*http.Response, error) { return http.Post(c.Base+"/push", "text/plain", nil) }
