// The breaker and the timeout of a loaded configuration reach the methods of a registered server.
package main

import (
	"github.com/zeromicro/go-zero/core/conf"
	"github.com/zeromicro/go-zero/zrpc"
	"google.golang.org/grpc"

	"example.com/sdks/gen/stock"
	"example.com/sdks/where_2/gozero_server/service"
	"example.com/sdks/where_2/gozero_server/wrapper"
)

func main() {
	var config struct {
		zrpc.RpcServerConf
		Stock zrpc.RpcClientConf
	}
	conf.MustLoad("config.yaml", &config)
	server := &service.Server{Stock: wrapper.NewStock(zrpc.MustNewClient(config.Stock))}
	zrpc.MustNewServer(config.RpcServerConf, func(rpc *grpc.Server) { stock.RegisterStockServer(rpc, server) }).Start()
}
