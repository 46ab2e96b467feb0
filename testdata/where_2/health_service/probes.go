package probes

import (
	"context"
	"flag"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"
	"net/http"
	"time"
)

// A probe by its name and by its path's ending.
func doHealthCheck(endpoint, addr string) error {
	if endpoint == "auto" {
		endpoint = "http://" + addr + "/healthcheck"
	}
	resp, err := (&http.Client{Timeout: 3 * time.Second}).Get(endpoint)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// The standard gRPC health service.
func Status(ctx context.Context, conn *grpc.ClientConn) error {
	_, err := grpc_health_v1.NewHealthClient(conn).Check(ctx, &grpc_health_v1.HealthCheckRequest{})
	return err
}

func Parse() error {
	var endpoint string
	flag.StringVar(&endpoint, "healthcheck", "", "")
	flag.Parse()
	return doHealthCheck(endpoint, "")
}
