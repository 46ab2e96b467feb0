// The caller of a Do method that only forwards makes the outbound call. A method named Ping that posts is no probe.

package pager

import (
	"net/http"
	"strings"

	"example.com/fixtures/where_1/forwarding_do/tracing"
)

func Page(client *tracing.Client, req *http.Request) (*http.Response, error) {
	return client.Do(req) // want "R-RES-WHERE-1"
}

type Pager struct{ client *http.Client }

func (p *Pager) Ping(url string) (*http.Response, error) {
	return p.client.Post(url, "text/plain", strings.NewReader("wake up")) // want "has no breaker or bulkhead"
}

type Monitor struct{ client *http.Client }

func (m *Monitor) Ping(url string) (*http.Response, error) { return m.client.Get(url) }
