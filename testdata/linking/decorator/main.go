// A decorator from main protects one adapter, and not the other.
package main

import (
	"context"
	"net/http"

	"example.com/fixtures/linking/port"
)

type Mail struct{}

func (a *Mail) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://mail.example.com")) // expect: protected
	return err
}

type Pager struct{}

func (a *Pager) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://pager.example.com")) // expect: WHERE-1
	return err
}

func main() {
	_ = http.ListenAndServe(":8080", port.NewHandler(port.Protect(&Mail{}), &Pager{}))
}
