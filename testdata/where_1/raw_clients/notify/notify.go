// The call into a raw client is the outbound call.

package notify

import (
	"context"
	"net/http"

	"github.com/reslint/reslint/runtime/resilience"

	"example.com/fixtures/where_1/raw_clients/faxapi"
	"example.com/fixtures/where_1/raw_clients/pushapi"
	"example.com/fixtures/where_1/raw_clients/smsapi"
)

type Adapter struct {
	sms    *smsapi.Client
	push   pushapi.Client
	policy *resilience.Policy
}

func (a *Adapter) Guarded(ctx context.Context, text string) error {
	return resilience.Do(ctx, a.policy, func(ctx context.Context) error { return a.sms.Send(ctx, text) })
}

func (a *Adapter) Describe() string { return a.sms.Host() }

func (a *Adapter) Text(ctx context.Context, text string) error {
	return a.sms.Send(ctx, text) // want "R-RES-WHERE-1"
}

func (a *Adapter) Push() (*http.Response, error) {
	return a.push.Push() // want "R-RES-WHERE-1"
}

func (a *Adapter) Fax(u string) (*http.Response, error) {
	return faxapi.Fax(u) // want "R-RES-WHERE-1"
}
