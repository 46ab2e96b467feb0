// go-zero's loader enables the breaker and the timeout. A literal has only what it sets.
package gozero

import (
	"context"
	"net/http"

	"example.com/sdks/gen/stock"
	"github.com/zeromicro/go-zero/core/conf"
	"github.com/zeromicro/go-zero/rest"
	"github.com/zeromicro/go-zero/rest/httpc"
	"github.com/zeromicro/go-zero/zrpc"
)

type Config struct{ Stock zrpc.RpcClientConf }

func Loaded(ctx context.Context, path string) (*stock.Item, error) {
	var config Config
	conf.MustLoad(path, &config)
	return stock.NewStockClient(zrpc.MustNewClient(config.Stock).Conn()).GetItem(ctx, nil)
}

func LoadedWithoutBreaker(ctx context.Context, path string) (*stock.Item, error) {
	var config zrpc.RpcClientConf
	conf.MustLoad(path, &config)
	config.Middlewares.Breaker = false
	return stock.NewStockClient(zrpc.MustNewClient(config).Conn()).GetItem(ctx, nil) // want `has no breaker`
}

func Literal(ctx context.Context, target string) (*stock.Item, error) {
	client := zrpc.MustNewClient(zrpc.RpcClientConf{Target: target, Timeout: 500})
	return stock.NewStockClient(client.Conn()).GetItem(ctx, nil) // want `has no timeout or breaker`
}

func LiteralWithMiddlewares(ctx context.Context, target string) (*stock.Item, error) {
	middlewares := zrpc.ClientMiddlewaresConf{Breaker: true, Timeout: true}
	client := zrpc.MustNewClient(zrpc.RpcClientConf{Target: target, Timeout: 500, Middlewares: middlewares})
	return stock.NewStockClient(client.Conn()).GetItem(ctx, nil)
}

func Injected(ctx context.Context, client zrpc.Client) (*stock.Item, error) {
	return stock.NewStockClient(client.Conn()).GetItem(ctx, nil)
}

var rates = httpc.NewService("rates")

func HTTPService(ctx context.Context, url string) (*http.Response, error) {
	return rates.Do(ctx, http.MethodGet, url, nil)
}

func Serve(config rest.RestConf) { rest.MustNewServer(config).Start() }
