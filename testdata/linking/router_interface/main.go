// Routes are registered through the interface of a router. One of them is a health check.
package main

import (
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"

	"example.com/fixtures/linking/port"
)

type Orders struct{}

func (a *Orders) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodPost, "https://orders.example.com")) // expect: protected
	return err
}

type Status struct{}

func (a *Status) Notify(ctx context.Context, _ string) error {
	_, err := http.DefaultClient.Do(port.NewRequest(ctx, http.MethodGet, "https://status.example.com")) // expect: HC-X1 WHERE-1
	return err
}

func addRoutes(router chi.Router, orders, status port.Notifier) {
	router.Route("/v1", func(group chi.Router) { group.Post("/orders", port.NewHandler(orders)) })
	router.Get("/healthz", func(_ http.ResponseWriter, r *http.Request) { _ = status.Notify(r.Context(), "") })
}

func main() {
	router := chi.NewRouter()
	addRoutes(router, port.Protect(&Orders{}), &Status{})
	_ = http.ListenAndServe(":8080", router)
}
