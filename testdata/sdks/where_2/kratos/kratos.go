// A kratos client has a timeout of two seconds, and a breaker only as a middleware.
package kratos

import (
	"context"
	"net/http"
	"time"

	"example.com/sdks/gen/stock"
	"github.com/go-kratos/kratos/v2"
	"github.com/go-kratos/kratos/v2/middleware/circuitbreaker"
	"github.com/go-kratos/kratos/v2/middleware/recovery"
	kratosgrpc "github.com/go-kratos/kratos/v2/transport/grpc"
	kratoshttp "github.com/go-kratos/kratos/v2/transport/http"
)

var (
	plain, _     = kratosgrpc.DialInsecure(context.Background(), kratosgrpc.WithMiddleware(recovery.Recovery()))
	unlimited, _ = kratosgrpc.DialInsecure(context.Background(), kratosgrpc.WithTimeout(0))
	protected, _ = kratosgrpc.DialInsecure(context.Background(), kratosgrpc.WithMiddleware(recovery.Recovery(), circuitbreaker.Client()))
	rates, _     = kratoshttp.NewClient(context.Background(), kratoshttp.WithMiddleware(circuitbreaker.Client()))
)

func Plain(ctx context.Context) (*stock.Item, error) {
	return stock.NewStockClient(plain).GetItem(ctx, nil) // want `has no breaker`
}

func Unlimited(ctx context.Context) (*stock.Item, error) {
	return stock.NewStockClient(unlimited).GetItem(ctx, nil) // want `has no timeout or breaker`
}

func Protected(ctx context.Context) (*stock.Item, error) {
	return stock.NewStockClient(protected).GetItem(ctx, nil)
}

func HTTP(ctx context.Context, reply any) error {
	return rates.Invoke(ctx, http.MethodGet, "/rates", nil, reply)
}

func Serve() error {
	return kratos.New(kratos.Server(kratoshttp.NewServer(kratoshttp.Timeout(time.Second)))).Run()
}
