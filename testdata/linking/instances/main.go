// One decorator type has two instances. Only the one around the POST makes it unsafe.
package main

import (
	"context"
	"net/http"
	"time"

	"example.com/fixtures/linking/port"
)

type Lookup struct{}

func (a *Lookup) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodGet, "https://lookup.example.com")) // expect: WHERE-1
	return err
}

type Ledger struct{}

func (a *Ledger) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://ledger.example.com")) // expect: WHERE-1
	return err
}

type Bank struct{}

func (a *Bank) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://bank.example.com")) // expect: WHERE-1
	return err
}

type retryingReads struct{ next port.Notifier }

func (r *retryingReads) Notify(ctx context.Context, text string) (err error) {
	for attempt := range 3 {
		if err = r.next.Notify(ctx, text); err == nil {
			break
		}
		time.Sleep(time.Second << attempt)
	}
	return err
}

type retryingWrites struct{ next port.Notifier }

func (r *retryingWrites) Notify(ctx context.Context, text string) (err error) {
	for attempt := range 3 { // expect: RE-X1
		if err = r.next.Notify(ctx, text); err == nil {
			break
		}
		time.Sleep(time.Second << attempt)
	}
	return err
}

type logging struct{ next port.Notifier }

func (l *logging) Notify(ctx context.Context, text string) error { return l.next.Notify(ctx, text) }

func newLogging(next port.Notifier) port.Notifier { return &logging{next} }

func main() {
	lookup, ledger := &retryingReads{newLogging(&Lookup{})}, &retryingWrites{newLogging(&Ledger{})}
	_ = http.ListenAndServe(":8080", port.NewHandler(lookup, ledger, newLogging(&Bank{})))
}
