// dig provides one adapter as its port, which a decorator protects, and another under a name.
package main

import (
	"context"
	"net/http"

	"go.uber.org/dig"

	"example.com/fixtures/linking/port"
)

type Decorated struct{}

func (a *Decorated) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://decorated.example.com")) // expect: protected
	return err
}

type Plain struct{}

func (a *Plain) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://plain.example.com")) // expect: WHERE-1
	return err
}

type params struct {
	dig.In
	Default port.Notifier
	Plain   port.Notifier `name:"plain"`
}

func main() {
	container := dig.New()
	_ = container.Provide(func() *Decorated { return &Decorated{} }, dig.As(new(port.Notifier)))
	_ = container.Provide(func() *Plain { return &Plain{} }, dig.Name("plain"), dig.As(new(port.Notifier)))
	_ = container.Decorate(port.Protect)
	_ = container.Invoke(func(p params) error { return http.ListenAndServe(":8080", port.NewHandler(p.Default, p.Plain)) })
}
