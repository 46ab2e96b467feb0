// Command demo runs the checkout service against the fake provider, on loopback.
// It shows a tour of the provider's faults and exits; with -serve it takes your
// own requests instead.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/reslint/reslint/examples/after"
	"github.com/reslint/reslint/examples/fakeprovider"
	"github.com/reslint/reslint/examples/internal/web"
)

var (
	serving  = flag.Bool("serve", false, "serve until interrupted instead of showing the tour")
	port     = flag.Int("port", 0, "loopback port for -serve; 0 takes a free one")
	database = flag.String("database", "", "PostgreSQL URL; with it, orders are confirmed through the task queue")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	provider := fakeprovider.Start(10 * time.Second)
	defer provider.Close()
	service, err := after.New(ctx, after.Addresses{Payments: provider.PaymentsURL(), Customers: provider.CustomersURL(), Database: *database})
	if err != nil {
		return err
	}
	defer service.Close()

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return service.Work(ctx) })
	group.Go(func() error {
		defer stop()
		if *serving {
			return serve(ctx, service, provider)
		}
		return runTour(ctx, os.Stdout, service, provider)
	})
	return group.Wait()
}

func serve(ctx context.Context, service http.Handler, provider *fakeprovider.Provider) error {
	listener, err := web.Listen(*port)
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("/", service)
	for _, mode := range []fakeprovider.Mode{fakeprovider.Healthy, fakeprovider.Partial, fakeprovider.Slow, fakeprovider.Unavailable, fakeprovider.DropResponses} {
		mux.HandleFunc("PUT /provider/"+string(mode), func(http.ResponseWriter, *http.Request) { provider.SetMode(mode) })
	}
	fmt.Printf(`Serving until Ctrl-C. Try:
  curl -X PUT http://%[1]s/orders/1 -d '{"customer":"c1","sku":"tea"}'
  curl -X PUT http://%[1]s/provider/503    # or partial, slow, dropped, healthy
  curl http://%[1]s/products/tea/price/USD
  curl http://%[1]s/readyz http://%[1]s/metrics
`, listener.Addr())
	return web.Serve(ctx, listener, mux)
}
