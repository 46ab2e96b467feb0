// Health probes need the timeout and nothing more.

package probes

import (
	"fmt"
	"net/http"
	"time"
)

type Adapter struct {
	base   string
	client *http.Client
}

func New(base string, limit time.Duration) *Adapter {
	return &Adapter{base: base, client: &http.Client{Timeout: limit}}
}

func (a *Adapter) Ping() (*http.Response, error) { return a.client.Head(a.base) }

func (a *Adapter) Probe() (*http.Response, error) { return a.client.Get(a.base + "/v1/version") }

func (a *Adapter) Up() (*http.Response, error) { return a.client.Get(a.base + "/healthz") }

func (a *Adapter) Ready() (*http.Response, error) {
	return a.client.Get(fmt.Sprintf("%s/ready", a.base))
}

func (a *Adapter) Health() (*http.Response, error) {
	return http.Get(a.base + "/health") // want "R-RES-WHERE-1"
}

func (a *Adapter) Shipping() (*http.Response, error) {
	return a.client.Get(a.base + "/shipping") // want "R-RES-WHERE-1"
}

func (a *Adapter) Plans() (*http.Response, error) {
	return a.client.Get(a.base + "/health/plans") // want "R-RES-WHERE-1"
}
