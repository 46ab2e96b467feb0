// Command demo serves the faulty checkout service against the fake provider, on loopback.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/reslint/reslint/examples/before"
	"github.com/reslint/reslint/examples/fakeprovider"
	"github.com/reslint/reslint/examples/internal/web"
)

func main() {
	port := flag.Int("port", 0, "loopback port to serve on; 0 takes a free one")
	flag.Parse()
	if err := run(*port); err != nil {
		log.Fatal(err)
	}
}

func run(port int) error {
	provider := fakeprovider.Start(0)
	defer provider.Close()
	service, err := before.New(provider.PaymentsURL(), provider.CustomersURL())
	if err != nil {
		return err
	}
	listener, err := web.Listen(port)
	if err != nil {
		return err
	}
	fmt.Printf("Try: curl -X PUT http://%s/orders/1 -d '{\"customer\":\"c1\",\"sku\":\"tea\"}'\n", listener.Addr())

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return web.Serve(ctx, listener, service)
}
