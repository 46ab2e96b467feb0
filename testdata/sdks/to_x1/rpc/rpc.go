// An RPC has a deadline only if its connection or its context gives it one.
package rpc

import (
	"context"
	"net/http"
	"time"

	"connectrpc.com/connect/v2"
	"connectrpc.com/connect/v2/connecthttp"
	"example.com/sdks/gen/stock"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/timeout"
	"google.golang.org/grpc"
)

var (
	balanced, _    = grpc.NewClient("stock:443", grpc.WithDefaultServiceConfig(`{"loadBalancingPolicy": "round_robin"}`))
	configured, _  = grpc.NewClient("stock:443", grpc.WithDefaultServiceConfig(`{"methodConfig": [{"name": [{}], "timeout": "2s"}]}`))
	intercepted, _ = grpc.NewClient("stock:443", grpc.WithUnaryInterceptor(timeout.UnaryClientInterceptor(time.Second)))
)

func Balanced() (*stock.Item, error) {
	return stock.NewStockClient(balanced).GetItem(context.Background(), nil) // want `.`
}

func Configured() (*stock.Item, error) {
	return stock.NewStockClient(configured).GetItem(context.Background(), nil)
}

func Intercepted() (*stock.Item, error) {
	return stock.NewStockClient(intercepted).GetItem(context.Background(), nil)
}

func Connect(url string, item *stock.Item) error {
	client := connect.NewClient(connecthttp.NewTransport(http.DefaultClient, url))
	return client.CallUnary(context.Background(), connect.Spec{}, nil, item) // want `.`
}

func ConnectIntercepted(url string, interceptor connect.ClientInterceptor, item *stock.Item) error {
	client := connect.NewClient(connecthttp.NewTransport(http.DefaultClient, url), interceptor)
	return client.CallUnary(context.Background(), connect.Spec{}, nil, item)
}
