// The runtime's HTTP client has timeouts, but no breaker or bulkhead.

package fx

import (
	"context"
	"net/http"

	"github.com/reslint/reslint/runtime/resilience"
)

type Adapter struct {
	client *http.Client
	policy *resilience.Policy
}

func New(cfg resilience.Config) (*Adapter, error) {
	policy, err := resilience.New(cfg)
	return &Adapter{client: resilience.NewHTTPClient(cfg), policy: policy}, err
}

func (a *Adapter) Quote(ctx context.Context, req *http.Request) (*http.Response, error) {
	return resilience.CallIdempotent(ctx, a.policy, func(ctx context.Context) (*http.Response, error) { return a.client.Do(req.WithContext(ctx)) })
}

func (a *Adapter) History(req *http.Request) (*http.Response, error) {
	return a.client.Do(req) // want "R-RES-WHERE-1"
}
