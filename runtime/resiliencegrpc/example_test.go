package resiliencegrpc_test

import (
	"context"
	"fmt"
	"log"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/reslint/reslint/runtime/resilience"
	"github.com/reslint/reslint/runtime/resiliencegrpc"
)

func ExampleDialOptions() {
	systems, err := resilience.Load[struct{ Stock resilience.Config }](resilience.FromMap(map[string]string{"RESILIENCE__STOCK__CB__MODE": "open"}))
	if err != nil {
		log.Fatal(err)
	}
	policy, err := resilience.New(systems.Stock)
	if err != nil {
		log.Fatal(err)
	}
	target, credentials := "localhost:50051", grpc.WithTransportCredentials(insecure.NewCredentials())

	conn, err := grpc.NewClient(target, append(resiliencegrpc.DialOptions(policy), credentials)...)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	_, err = healthpb.NewHealthClient(conn).Check(context.Background(), nil)
	fmt.Println(status.Code(err), err)
	// Output: Unavailable stock: unavailable: circuit breaker is open
}
