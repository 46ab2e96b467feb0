// fx injects by name, by group and through parameter structs. A decorator applies to one name, and one module is unused.
package main

import (
	"context"
	"net/http"

	"go.uber.org/fx"

	"example.com/fixtures/linking/port"
)

type Named struct{}

func (a *Named) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://named.example.com")) // expect: protected
	return err
}

type Other struct{}

func (a *Other) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://other.example.com")) // expect: WHERE-1
	return err
}

type Member struct{}

func (a *Member) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://member.example.com")) // expect: protected
	return err
}

// Unused is judged by itself, since no application has it.
type Unused struct{}

func (a *Unused) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://unused.example.com")) // expect: WHERE-1
	return err
}

type results struct {
	fx.Out
	Named port.Notifier `name:"named"`
	Other port.Notifier `name:"other"`
}

type params struct {
	fx.In
	Named   port.Notifier   `name:"named"`
	Other   port.Notifier   `name:"other"`
	Members []port.Notifier `group:"members"`
}

func newNotifiers() results { return results{Named: &Named{}, Other: &Other{}} }

func newMember() port.Notifier { return port.Protect(&Member{}) }

func annotateMember(constructor any) any {
	return fx.Annotate(constructor, fx.ResultTags(`group:"members"`))
}

var module = fx.Module("notifiers", fx.Provide(newNotifiers, annotateMember(newMember)))

var unusedModule = fx.Provide(annotateMember(func() port.Notifier { return port.Protect(&Unused{}) }))

func main() {
	fx.New(
		fx.Invoke(func(p params) {
			go http.ListenAndServe(":8080", port.NewHandler(append(p.Members, p.Named, p.Other)...))
		}),
		fx.Decorate(fx.Annotate(port.Protect, fx.ParamTags(`name:"named"`), fx.ResultTags(`name:"named"`))),
		module,
	).Run()
}
