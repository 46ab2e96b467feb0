package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"
	"time"

	"github.com/reslint/reslint/examples/fakeprovider"
	"github.com/reslint/reslint/examples/internal/web/webtest"
)

// runTour takes the service through the provider's faults, and prints what a client sees.
func runTour(ctx context.Context, w io.Writer, service http.Handler, provider *fakeprovider.Provider) error {
	out := log.New(w, "", 0)
	show := func(request string, status int, body string) {
		out.Printf("  %-30s %d %s", request, status, strings.TrimSpace(body))
	}
	get := func(path string) {
		status, body := webtest.Do(service, http.MethodGet, path, "")
		show("GET "+path, status, body)
	}
	place := func(id string) int {
		status, body := webtest.Order(service, id, "c1")
		show("PUT /orders/"+id, status, body)
		return status
	}
	newID := func() string { return rand.Text()[:6] } // a database keeps the orders of earlier tours

	out.Print("The provider is healthy.")
	id := newID()
	place(id)
	if err := waitForConfirmation(ctx, service, id); err != nil {
		return err
	}
	get("/products/tea/price/USD")
	get("/readyz")

	out.Print("\nIt charges, but its responses are lost.")
	provider.SetMode(fakeprovider.DropResponses)
	id = newID()
	place(id)

	out.Print("\nIt is healthy again, and the client repeats its request.")
	provider.SetMode(fakeprovider.Healthy)
	place(id)
	if err := waitForConfirmation(ctx, service, id); err != nil {
		return err
	}
	get("/orders/" + id)
	out.Printf("  Times that this order was charged: %d", provider.Stats().Charges[id])

	out.Print("\nIt returns 503 until the breaker opens; prices come from the cache.")
	provider.SetMode(fakeprovider.Unavailable)
	for range 20 {
		if ctx.Err() != nil || place(newID()) == http.StatusServiceUnavailable {
			break
		}
	}
	get("/products/tea/price/USD")

	out.Print("\nFrom /metrics:")
	_, metrics := webtest.Do(service, http.MethodGet, "/metrics", "")
	for line := range strings.Lines(metrics) {
		if !strings.HasPrefix(line, "#") && !strings.Contains(line, "duration") && !strings.HasSuffix(line, " 0\n") {
			out.Print("  ", line)
		}
	}
	return nil
}

// waitForConfirmation gives the task queue, if there is one, time to send the receipt.
func waitForConfirmation(ctx context.Context, service http.Handler, id string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for {
		if _, order := webtest.Do(service, http.MethodGet, "/orders/"+id, ""); strings.Contains(order, `"confirmed"`) {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("order %s was not confirmed: %w", id, ctx.Err())
		case <-time.After(50 * time.Millisecond):
		}
	}
}
