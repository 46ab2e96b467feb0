// A transport that only adds a header is no protection.

package crm

import (
	"net/http"
	"time"

	"example.com/fixtures/where_1/transports/httpx"
)

type Adapter struct{ client *http.Client }

func New(token string, limit time.Duration) *Adapter {
	return &Adapter{client: &http.Client{Timeout: limit, Transport: httpx.Auth{Token: token, Next: http.DefaultTransport}}}
}

func (a *Adapter) Contact(u string) (*http.Response, error) {
	return a.client.Get(u) // want "R-RES-WHERE-1"
}
