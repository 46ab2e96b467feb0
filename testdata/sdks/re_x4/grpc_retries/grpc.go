// gRPC retries by its service config, or by an interceptor that a call option enables.
package grpcretries

import (
	"context"

	"example.com/sdks/gen/stock"
	"github.com/avast/retry-go/v4"
	grpcretry "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"google.golang.org/grpc"
)

const retryingConfig = `{"methodConfig": [{"name": [{"service": "stock.Stock"}], "timeout": "3s", "retryPolicy": {"maxAttempts": 9,
	"initialBackoff": "0.1s", "maxBackoff": "1s", "backoffMultiplier": 2, "retryableStatusCodes": ["UNAVAILABLE"]}}]}`

func newClient(options ...grpc.DialOption) stock.StockClient {
	conn, _ := grpc.NewClient("stock:443", options...)
	return stock.NewStockClient(conn)
}

func ServiceConfig(ctx context.Context) error {
	client := newClient(grpc.WithDefaultServiceConfig(retryingConfig))
	return retry.Do(func() error { _, err := client.GetItem(ctx, nil); return err }, retry.Attempts(2)) // want `10 requests`
}

func Disabled(ctx context.Context) error {
	client := newClient(grpc.WithDisableRetry(), grpc.WithDefaultServiceConfig(retryingConfig))
	return retry.Do(func() error { _, err := client.GetItem(ctx, nil); return err }, retry.Attempts(2))
}

func OtherMethod(ctx context.Context) error {
	client := newClient(grpc.WithDefaultServiceConfig(`{"methodConfig": [{"name": [{"service": "stock.Stock", "method": "List"}], "retryPolicy": {"maxAttempts": 3}}]}`))
	return retry.Do(func() error { _, err := client.GetItem(ctx, nil); return err }, retry.Attempts(2))
}

func CallOption(ctx context.Context) error {
	client := newClient(grpc.WithUnaryInterceptor(grpcretry.UnaryClientInterceptor()))
	return retry.Do(func() error { _, err := client.GetItem(ctx, nil, grpcretry.WithMax(4)); return err }, retry.Attempts(2)) // want `8 requests`
}

func CallOptionWithoutInterceptor(ctx context.Context) error {
	client := newClient()
	return retry.Do(func() error { _, err := client.GetItem(ctx, nil, grpcretry.WithMax(4)); return err }, retry.Attempts(2))
}
