// Only the route without a concurrency limit lacks a bulkhead, and its constant argument selects one call.

package main

import (
	"log"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/sony/gobreaker/v2"

	"example.com/sdks/where_1/route_limit/prices"
)

func main() {
	client := &prices.Client{
		HTTP:    &http.Client{Timeout: time.Second},
		Breaker: gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{Name: "prices"}),
	}
	router := chi.NewRouter()
	router.With(middleware.Throttle(8)).Get("/retail", func(http.ResponseWriter, *http.Request) { client.Fetch("retail") })
	router.Get("/wholesale", func(http.ResponseWriter, *http.Request) { client.Fetch("wholesale") })
	log.Fatal(http.ListenAndServe(":8080", router))
}
