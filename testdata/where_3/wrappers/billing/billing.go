// Limits set inside a wrapper, or handed to it.

package billing

import (
	"context"
	"net/http"
	"time"

	"example.com/fixtures/gen/billingapi"
	"example.com/fixtures/where_3/wrappers/again"
)

type Adapter struct {
	api      *billingapi.ClientWithResponses
	id       string
	attempts uint
	budget   time.Duration
}

func (a *Adapter) fetch(ctx context.Context) error {
	_, err := a.api.GetInvoiceWithResponse(ctx, a.id)
	return err
}

func (a *Adapter) poll() error { return a.fetch(context.Background()) }

func (a *Adapter) Generic(u string) (*http.Response, error) {
	return again.Stubbornly(func() (*http.Response, error) { return http.Get(u) }) // want "R-RES-WHERE-3"
}

func (a *Adapter) Twenty() error {
	return again.Times(20, a.poll) // want "R-RES-WHERE-3"
}

func (a *Adapter) Three() error { return again.Times(3, a.poll) }

func (a *Adapter) Configured() error { return again.Times(a.attempts, a.poll) }

func (a *Adapter) LoopOfEight() error {
	return again.Loop(8, a.poll) // want "R-RES-WHERE-3"
}

func (a *Adapter) LoopOfTwo() error { return again.Loop(2, a.poll) }
