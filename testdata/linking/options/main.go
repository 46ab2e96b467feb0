// A functional option supplies the port, and a table selects among instances.
package main

import (
	"context"
	"net/http"

	"example.com/fixtures/linking/port"
)

type Primary struct{}

func (a *Primary) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://primary.example.com")) // expect: protected
	return err
}

type Routed struct{}

func (a *Routed) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://routed.example.com")) // expect: WHERE-1
	return err
}

type service struct {
	primary port.Notifier
	routes  map[string]port.Notifier
}

func withPrimary(notifier port.Notifier) func(*service) {
	return func(s *service) { s.primary = notifier }
}

func withRoute(name string, notifier port.Notifier) func(*service) {
	return func(s *service) { s.routes[name] = notifier }
}

func (s *service) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	_ = s.primary.Notify(r.Context(), "")
	_ = s.routes[r.FormValue("route")].Notify(r.Context(), "")
}

func newService(options ...func(*service)) *service {
	s := &service{routes: map[string]port.Notifier{}}
	for _, option := range options {
		option(s)
	}
	return s
}

func main() {
	routed := &Routed{}
	_ = http.ListenAndServe(":8080", newService(withPrimary(port.Protect(&Primary{})), withRoute("a", port.Protect(routed)), withRoute("b", routed)))
}
